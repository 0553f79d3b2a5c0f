#!/usr/bin/env bash
# Trains the JVM's ahead-of-time cache for each of the launcher's class paths, on real runs.
# Usage: train-caches.sh SCRATCH_FOLDER. The caches appear there as NAME.aot.
set -euo pipefail

quorate=$(readlink -f "${BASH_SOURCE[0]%/*}/../quorate")
cd "$1"
export QUORATE_HOME=$PWD/home QUORATE_NO_BUILD=1
unset QUORATE_TOKEN QUORATE_JAVA_OPTIONS
trap 'jobs -p | xargs kill 2>/dev/null || true; wait' EXIT

# Becomes the command, so call it in the background: record CACHE ARGUMENTS... &
record() {
  QUORATE_JAVA_OPTIONS=-XX:AOTCacheOutput=$1.aot exec "$quorate" "${@:2}"
}

# Enough rows for the parser and the kernels to be profiled, so that later runs compile them at once.
awk 'BEGIN {
  srand(1)
  for (column = 0; column < 50; column++) printf "x%d,", column
  print "label"
  for (row = 0; row < 40000; row++) {
    sum = 0
    for (column = 0; column < 50; column++) {
      value = 4 * rand() - 2
      sum += value
      printf "%.6g,", value
    }
    print (sum + 20 * rand() > 10)
  }
}' >rows.csv
cat >job.yaml <<'JOB'
apiVersion: quorate.dev/v1alpha1
kind: TrainingJob
metadata: {name: rehearsal}
spec:
  data: {train: rows.csv, test: rows.csv, label: label}
  model: {type: logistic}
  activeDeadlineSeconds: 120
JOB

record standalone run job.yaml --out local &
standalone=$!

# Waits for a command's line in its log, and fails if the command ends first.
await() {
  until grep -q "$1" "$2"; do
    kill -0 "$3" || { cat "$2"; exit 1; }
    sleep 0.1
  done
}

"$quorate" serve --workers 0 2>server.log &
await Serving server.log $!
record worker worker 2>worker.log &
await Working worker.log $!
record client submit job.yaml --wait --out served &
wait $!
wait "$standalone"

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
  activeDeadlineSeconds: 300
JOB

record standalone run job.yaml --out local &
standalone=$!

"$quorate" serve --workers 0 &
server=$!
until [[ -e $QUORATE_HOME/endpoint.properties ]]; do
  kill -0 "$server"
  sleep 0.1
done
record worker worker &
record client submit job.yaml --wait --out served &
wait $! "$standalone"

#!/usr/bin/env bash
# The last step of packaging: gathers the client's jars, and trains a start-up cache for each of
# the launcher's class paths. Usage: prepare-launcher.sh TIME_THE_BUILD_BEGAN TRAIN_CACHES
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
prepared=$PWD/target/launcher
rm -rf "$prepared"
mkdir -p "$prepared/client"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
IFS=: read -ra dependencies <<<"$(<cli/target/dependencies.classpath)"
cp "${dependencies[@]}" cli/target/quorate-cli-*.jar services/standalone/target/quarkus-app/app/*.jar "$prepared/client"

# With --add-modules, an incubating module makes the JVM print a warning and link no class ahead of
# time. So the launcher puts this JDK's own Vector API on the boot class path, with the module's rights.
"$JAVA_HOME/bin/jimage" extract --dir "$work" --include 'regex:/jdk.incubator.vector/jdk/.*' "$JAVA_HOME/lib/modules"
"$JAVA_HOME/bin/jar" --create --no-compress --file "$prepared/vector.jar" -C "$work/jdk.incubator.vector" jdk
{
  echo '-XX:+UnlockExperimentalVMOptions -XX:+EnableVectorSupport'
  echo '-XX:+EnableVectorReboxing -XX:+EnableVectorAggressiveReboxing'
  "$JAVA_HOME/bin/java" --describe-module java.base |
    awk '/^qualified exports .* jdk.incubator.vector/ { print "--add-exports=java.base/" $3 "=ALL-UNNAMED" }'
} >"$prepared/vector.options"

if [[ $2 == true ]]; then
  scripts/train-caches.sh "$work" </dev/null >"$prepared/training.log" 2>&1 &&
    mv "$work"/{standalone,worker,client}.aot "$prepared" ||
    echo "The start-up caches could not be trained, so quorate will start slowly: see $prepared/training.log" >&2
fi

# The launcher builds again if a source is newer than this file, or the JDK is another.
cp "$JAVA_HOME/release" "$prepared/stamp"
touch -d "$1" "$prepared/stamp"

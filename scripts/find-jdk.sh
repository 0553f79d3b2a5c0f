# shellcheck shell=bash
# Sourced by the launchers: points JAVA_HOME at a JDK 25, or exits saying how to get one.

is_jdk_25() {
  [[ -x $1/bin/javac && -r $1/release && $(<"$1/release") == *'JAVA_VERSION="25'[.\"]* ]]
}

find_jdk() {
  local candidate on_path
  on_path=$(command -v javac) && on_path=$(readlink -f "$on_path")
  for candidate in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    if is_jdk_25 "$candidate"; then
      export JAVA_HOME=$candidate
      return
    fi
  done
  echo 'Quorate needs JDK 25 and found none. Install one (sudo apt install openjdk-25-jdk, or
brew install openjdk@25), or point JAVA_HOME at the one you have.' >&2
  exit 2
}

#!/usr/bin/env bash
# Installs the peers from conda-forge. Safe to run again.
set -euo pipefail

PEERS_HOME=${PEERS_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/quorate-peers}
packages=(python=3.12 numpy scipy pandas pyarrow scikit-learn threadpoolctl pyspark=4.1)
# MKL is slow on AMD processors, so each vendor gets the BLAS that suits it.
if grep -q GenuineIntel /proc/cpuinfo; then
  packages+=('libblas=*=*mkl')
else
  packages+=('libblas=*=*openblas')
fi

stamp=$PEERS_HOME/env/.packages
if [[ $(cat "$stamp" 2>/dev/null) != "${packages[*]}"* ]]; then
  command -v micromamba >/dev/null || { echo "The peers are installed with micromamba, which is not on PATH." >&2; exit 1; }
  rm -rf "$PEERS_HOME/env"
  micromamba create -q -y -p "$PEERS_HOME/env" --override-channels -c conda-forge "${packages[@]}"
  echo "${packages[*]}" >"$stamp"
fi

mkdir -p "$PEERS_HOME/data"
command -v java >/dev/null || echo "Spark also needs Java 17 or 21 on PATH." >&2

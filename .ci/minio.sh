# shellcheck shell=bash
# Runs MinIO on loopback until the calling script exits, and exports TICKLAKE_MINIO_URL for the tests.

minio_package=minio-server=2025.01.20.14.49.07

start_minio() {
  [ -z "${TICKLAKE_MINIO_URL:-}" ] || return 0
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/ticklake/${minio_package/=/-}
  if [ ! -x "$prefix/bin/minio" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "There is no micromamba to install MinIO with, so the MinIO tests will be skipped." >&2
      return 0
    fi
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$minio_package"
  fi

  minio_folder=$(mktemp -d)
  trap stop_minio EXIT
  # MinIO cannot pick a free port and tell it, so try a few. It exits at once if the port is taken.
  local address
  for _ in 1 2 3; do
    address=127.0.0.1:$((20000 + RANDOM % 10000))
    MINIO_UPDATE=off MINIO_BROWSER=off MINIO_CALLHOME_ENABLE=off MINIO_ROOT_USER=testkey MINIO_ROOT_PASSWORD=testsecret \
      "$prefix/bin/minio" server "$minio_folder/data" --address "$address" --certs-dir "$minio_folder/certs" \
      >"$minio_folder/log" 2>&1 &
    minio_pid=$!
    for _ in $(seq 600); do
      if grep -q "API: http://$address" "$minio_folder/log"; then
        export TICKLAKE_MINIO_URL=http://$address
        return 0
      fi
      kill -0 "$minio_pid" 2>/dev/null || continue 2
      sleep 0.1
    done
    break
  done
  echo "MinIO did not start:" >&2
  cat "$minio_folder/log" >&2
  return 1
}

stop_minio() {
  kill "$minio_pid" 2>/dev/null && wait "$minio_pid" || true
  rm -rf "$minio_folder"
}

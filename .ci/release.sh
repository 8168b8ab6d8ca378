# shellcheck shell=bash
# Exports TICKLAKE_RELEASE_JAR, the command line of the last release. It is built from the git history once, and kept.

find_release() {
  [ -z "${TICKLAKE_RELEASE_JAR:-}" ] || return 0
  local commit jar
  commit=$(<lake-it/compat/release.txt)
  jar=${XDG_CACHE_HOME:-$HOME/.cache}/ticklake/release-$commit.jar
  if [ ! -f "$jar" ]; then
    if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
      echo "The git history lacks the release $commit, so the tests that run it will be skipped." \
        "In a shallow clone, 'git fetch --unshallow' gets it." >&2
      return 0
    fi
    build_release "$commit" "$jar"
  fi
  export TICKLAKE_RELEASE_JAR=$jar
}

# A subshell, so that its trap does not replace the caller's. It builds beside the jar, which then appears whole.
build_release() (
  mkdir -p "$(dirname "$2")"
  sources=$(mktemp -d "$2.XXXXXX")
  trap 'rm -rf "$sources"' EXIT
  git archive "$1" | tar -x -C "$sources"
  (cd "$sources" && mvn --batch-mode --no-transfer-progress --quiet -Dquick -Dmaven.test.skip -pl lake-cli -am package)
  mv "$sources/lake-cli/target/ticklake.jar" "$2"
)

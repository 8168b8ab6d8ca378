# shellcheck shell=bash
# Builds the benchmarks and runs one of their main classes, from the project's root.

# Prints the home of a JDK that can run Hardwood, if there is one.
newer_jdk() {
  local home
  for home in "${TICKLAKE_NEWER_JDK:-}" "${JAVA_HOME:-}" /usr/lib/jvm/*; do
    if [ -x "$home/bin/javac" ] && grep -Eqs '^JAVA_VERSION="(2[1-9]|[3-9][0-9])' "$home/release"; then
      echo "$home"
      return
    fi
  done
}

launch() {
  local target=$PWD/lake-bench/target jdk class_path
  mvn --batch-mode --quiet -Dquick -Dmaven.test.skip -pl lake-bench -am compile dependency:build-classpath \
      -DincludeScope=runtime -Dmdep.outputFile=target/classpath.txt >&2
  class_path=$target/classes:$target/hardwood:$(cat "$target/classpath.txt")
  jdk=$(newer_jdk)
  if [ -n "$jdk" ]; then
    "$jdk/bin/javac" -proc:none -cp "$class_path" -d "$target/hardwood" \
        lake-bench/src/hardwood/java/io/ticklake/bench/readers/HardwoodReader.java
  fi
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -cp "$class_path" -Xmx2g --add-opens=java.base/java.nio=ALL-UNNAMED \
      -Djava.awt.headless=true "-Dticklake.newerJdk=$jdk" "-Dticklake.benchData=${TICKLAKE_BENCH_DATA:-$target/data}" \
      "-Dticklake.referenceData=${TICKLAKE_REFERENCE_DATA:-}" "$@"
}

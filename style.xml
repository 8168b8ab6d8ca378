<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ticklake</groupId>
    <artifactId>ticklake-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>pom.xml</relativePath>
  </parent>

  <!-- A module of its own runs beside the others, none of which waits for it. It lies here to see all their sources. -->
  <artifactId>ticklake-style</artifactId>
  <packaging>pom</packaging>
  <description>Checks the format and style of every source file.</description>

  <properties>
    <unpublished>true</unpublished>
  </properties>

  <build>
    <directory>target/style</directory>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>validate</phase>
            <goals>
              <goal>check</goal>
            </goals>
            <configuration>
              <java>
                <includes>
                  <include>lake-*/src/*/java/**/*.java</include>
                  <include>lake-it/*/src/*/java/**/*.java</include>
                </includes>
              </java>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <dependencies>
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>12.3.1</version>
          </dependency>
        </dependencies>
        <configuration>
          <configLocation>config/checkstyle.xml</configLocation>
          <sourceDirectories>${project.basedir}</sourceDirectories>
          <includes>lake-*/src/main/java/**/*.java,lake-*/src/test/java/**/*.java,lake-it/*/src/main/java/**/*.java</includes>
          <!-- The licence makes the root a resource folder, with the output of modules that are still building. -->
          <includeResources>false</includeResources>
          <consoleOutput>true</consoleOutput>
        </configuration>
        <executions>
          <execution>
            <phase>validate</phase>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

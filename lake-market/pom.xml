<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.ticklake</groupId>
    <artifactId>ticklake-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lake-market</artifactId>
  <description>Order books, exchange calendars and reference data, on top of a lake.</description>

  <properties>
    <module.name>io.ticklake.market</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.ticklake</groupId>
      <artifactId>lake-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>

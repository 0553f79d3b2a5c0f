<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quorate</groupId>
    <artifactId>quorate</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quorate-coordination</artifactId>
  <description>Queues, placement and rounds, as plain state machines</description>

  <dependencies>
    <dependency>
      <groupId>dev.quorate</groupId>
      <artifactId>quorate-api</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
  </dependencies>
</project>

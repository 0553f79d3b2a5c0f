<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quorate</groupId>
    <artifactId>quorate</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>quorate-standalone</artifactId>
  <description>Every service, a Kafka broker and H2 in one process</description>

  <dependencies>
    <dependency>
      <groupId>dev.quorate</groupId>
      <artifactId>quorate-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.quorate</groupId>
      <artifactId>quorate-scheduler</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.quorate</groupId>
      <artifactId>quorate-task-decomposer</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.quorate</groupId>
      <artifactId>quorate-parameter-aggregator</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.quorate</groupId>
      <artifactId>quorate-worker</artifactId>
    </dependency>
  </dependencies>
</project>

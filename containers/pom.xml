<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dbdyno</groupId>
    <artifactId>dbdyno-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>dbdyno-containers</artifactId>
  <description>The Testcontainers target.</description>

  <dependencies>
    <dependency>
      <groupId>io.dbdyno</groupId>
      <artifactId>dbdyno-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-mariadb</artifactId>
      <version>${testcontainers.version}</version>
    </dependency>
  </dependencies>
</project>

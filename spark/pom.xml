<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.latent</groupId>
    <artifactId>latent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>latent-spark</artifactId>
  <description>Latent's estimators and models for Spark ML, and a jar for spark-submit</description>

  <properties>
    <latent.module>io.latent.spark</latent.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.latent</groupId>
      <artifactId>latent-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <!-- Maven would otherwise settle on an older one than Spark was built with. -->
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-library</artifactId>
      <version>2.13.18</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>

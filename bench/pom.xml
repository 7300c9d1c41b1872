<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.latent</groupId>
    <artifactId>latent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>latent-bench</artifactId>
  <description>Benchmarks of the kernels and of the Java API. Not shipped</description>

  <properties>
    <latent.module>io.latent.bench</latent.module>
    <maven.install.skip>true</maven.install.skip>
    <bare>true</bare>
    <latent.unbuilt>**/jvm/*.java</latent.unbuilt>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.latent</groupId>
      <artifactId>latent-io</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>1.37</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>latent-bench</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>${latent.unbuilt}</exclude>
          </excludes>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>1.37</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Other JVM libraries, to time beside. Some are under the GPL, so nothing else may depend on them. -->
    <profile>
      <id>jvm-peers</id>
      <properties>
        <latent.unbuilt>none</latent.unbuilt>
      </properties>
      <dependencies>
        <!-- The last Smile that runs on Java 17. -->
        <dependency>
          <groupId>com.github.haifengl</groupId>
          <artifactId>smile-core</artifactId>
          <version>3.1.1</version>
        </dependency>
        <dependency>
          <groupId>org.tribuo</groupId>
          <artifactId>tribuo-clustering-kmeans</artifactId>
          <version>4.3.2</version>
        </dependency>
        <dependency>
          <groupId>org.tribuo</groupId>
          <artifactId>tribuo-clustering-hdbscan</artifactId>
          <version>4.3.2</version>
        </dependency>
        <dependency>
          <groupId>io.github.elki-project</groupId>
          <artifactId>elki-clustering</artifactId>
          <version>0.8.0</version>
        </dependency>
        <dependency>
          <groupId>io.github.elki-project</groupId>
          <artifactId>elki-core-dbids-int</artifactId>
          <version>0.8.0</version>
        </dependency>
        <dependency>
          <groupId>io.github.elki-project</groupId>
          <artifactId>elki-index-various</artifactId>
          <version>0.8.0</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.latent</groupId>
    <artifactId>latent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>latent-kernels</artifactId>
  <description>The hot loops of Latent, SIMD and scalar</description>

  <properties>
    <latent.module>io.latent.kernels</latent.module>
    <!-- JDK 17 cannot silence its warning about the incubating module. -->
    <latent.failOnWarning>false</latent.failOnWarning>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-modules=jdk.incubator.vector</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <additionalOptions>--add-modules=jdk.incubator.vector</additionalOptions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.latent</groupId>
    <artifactId>latent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>latent-distribution</artifactId>
  <packaging>pom</packaging>
  <description>The archives that install the command line</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.latent</groupId>
      <artifactId>latent-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>completion</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${bare}</skip>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>--add-exports=java.base/jdk.internal.module=ALL-UNNAMED</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>io.latent.cli.Main</argument>
                <argument>--completion</argument>
              </arguments>
              <outputFile>${project.build.directory}/latent.bash</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <configuration>
          <skipAssembly>${bare}</skipAssembly>
          <finalName>latent-${project.version}</finalName>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
          <recompressZippedFiles>false</recompressZippedFiles>
          <descriptors>
            <descriptor>assembly.xml</descriptor>
          </descriptors>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tarn</groupId>
    <artifactId>tarn</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tarn-parser</artifactId>
  <description>SQL text to syntax trees</description>

  <properties>
    <grammar.source>${project.basedir}/src/main/grammar</grammar.source>
    <grammar.output>${project.build.directory}/generated-sources/grammar</grammar.output>
    <grammar.merged>${project.build.directory}/grammar-${calcite.version}.jj</grammar.merged>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tarn</groupId>
      <artifactId>tarn-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.calcite</groupId>
      <artifactId>calcite-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>generate-grammar</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target xmlns:unless="ant:unless">
                <uptodate property="grammar.current" targetfile="${grammar.merged}">
                  <srcfiles dir="${grammar.source}"/>
                </uptodate>
                <java unless:set="grammar.current" sourcefile="${grammar.source}/GrammarGenerator.java"
                      fork="true" failonerror="true">
                  <classpath refid="maven.plugin.classpath"/>
                  <classpath refid="maven.compile.classpath"/>
                  <arg file="${grammar.source}/Query.jj"/>
                  <arg file="${grammar.merged}"/>
                  <arg file="${grammar.output}/dev/tarn/parser/query"/>
                </java>
              </target>
            </configuration>
          </execution>
        </executions>
        <dependencies>
          <dependency>
            <!-- The version that Calcite's productions are written for. -->
            <groupId>net.java.dev.javacc</groupId>
            <artifactId>javacc</artifactId>
            <version>4.0</version>
          </dependency>
        </dependencies>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}</root>
                <root>${grammar.output}</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

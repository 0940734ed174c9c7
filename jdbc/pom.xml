<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tarn</groupId>
    <artifactId>tarn</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tarn-jdbc</artifactId>
  <description>The JDBC driver</description>

  <properties>
    <bases.generator>${project.basedir}/src/main/generator/BaseGenerator.java</bases.generator>
    <bases.output>${project.build.directory}/generated-sources/bases</bases.output>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tarn</groupId>
      <artifactId>tarn-engine</artifactId>
    </dependency>
    <dependency>
      <!-- Keeps the libraries in the standalone jar quiet. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <version>7.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-jdbc</artifactId>
      <version>7.0.11</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>sqlline</groupId>
      <artifactId>sqlline</artifactId>
      <version>1.12.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>generate-bases</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target xmlns:unless="ant:unless">
                <uptodate property="bases.current" srcfile="${bases.generator}"
                          targetfile="${bases.output}/dev/tarn/jdbc/RefusingDatabaseMetaData.java"/>
                <java unless:set="bases.current" sourcefile="${bases.generator}" fork="true" failonerror="true">
                  <arg file="${bases.output}/dev/tarn/jdbc"/>
                </java>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}</root>
                <root>${bases.output}</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The driver in one file, and its test. -Dquick leaves them out. -->
    <profile>
      <id>standalone</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>shade</goal>
                </goals>
                <configuration>
                  <outputFile>${project.build.directory}/tarn-jdbc-standalone.jar</outputFile>
                  <filters combine.children="append">
                    <filter>
                      <!-- An application gets no driver that it did not ask for. -->
                      <artifact>org.xerial:sqlite-jdbc</artifact>
                      <excludes>
                        <exclude>META-INF/services/java.sql.Driver</exclude>
                      </excludes>
                    </filter>
                    <filter>
                      <artifact>*:*</artifact>
                      <excludes>
                        <exclude>javax/annotation/**</exclude>
                        <exclude>javax/transaction/**</exclude>
                        <exclude>org/jspecify/**</exclude>
                        <exclude>org/apiguardian/**</exclude>
                        <exclude>META-INF/versions/**</exclude>
                      </excludes>
                    </filter>
                  </filters>
                  <!-- Native code binds SQLite and the codecs to their names, and Hadoop's protocols bind it. -->
                  <relocations>
                    <relocation><pattern>com.fasterxml.</pattern><shadedPattern>dev.tarn.shaded.com.fasterxml.</shadedPattern></relocation>
                    <relocation><pattern>com.google.</pattern><shadedPattern>dev.tarn.shaded.com.google.</shadedPattern></relocation>
                    <relocation><pattern>com.jayway.</pattern><shadedPattern>dev.tarn.shaded.com.jayway.</shadedPattern></relocation>
                    <relocation><pattern>com.yahoo.</pattern><shadedPattern>dev.tarn.shaded.com.yahoo.</shadedPattern></relocation>
                    <relocation><pattern>io.airlift.</pattern><shadedPattern>dev.tarn.shaded.io.airlift.</shadedPattern></relocation>
                    <relocation><pattern>net.minidev.</pattern><shadedPattern>dev.tarn.shaded.net.minidev.</shadedPattern></relocation>
                    <relocation><pattern>org.apache.arrow.</pattern><shadedPattern>dev.tarn.shaded.org.apache.arrow.</shadedPattern></relocation>
                    <relocation><pattern>org.apache.calcite.</pattern><shadedPattern>dev.tarn.shaded.org.apache.calcite.</shadedPattern></relocation>
                    <relocation><pattern>org.apache.commons.</pattern><shadedPattern>dev.tarn.shaded.org.apache.commons.</shadedPattern></relocation>
                    <relocation><pattern>org.apache.hc.</pattern><shadedPattern>dev.tarn.shaded.org.apache.hc.</shadedPattern></relocation>
                    <relocation><pattern>org.apache.http.</pattern><shadedPattern>dev.tarn.shaded.org.apache.http.</shadedPattern></relocation>
                    <relocation><pattern>org.apache.parquet.</pattern><shadedPattern>dev.tarn.shaded.org.apache.parquet.</shadedPattern></relocation>
                    <relocation><pattern>org.checkerframework.</pattern><shadedPattern>dev.tarn.shaded.org.checkerframework.</shadedPattern></relocation>
                    <relocation><pattern>org.codehaus.</pattern><shadedPattern>dev.tarn.shaded.org.codehaus.</shadedPattern></relocation>
                    <relocation><pattern>org.joou.</pattern><shadedPattern>dev.tarn.shaded.org.joou.</shadedPattern></relocation>
                    <relocation><pattern>org.json.</pattern><shadedPattern>dev.tarn.shaded.org.json.</shadedPattern></relocation>
                    <relocation><pattern>org.locationtech.</pattern><shadedPattern>dev.tarn.shaded.org.locationtech.</shadedPattern></relocation>
                    <relocation><pattern>org.objectweb.</pattern><shadedPattern>dev.tarn.shaded.org.objectweb.</shadedPattern></relocation>
                    <relocation><pattern>org.pentaho.</pattern><shadedPattern>dev.tarn.shaded.org.pentaho.</shadedPattern></relocation>
                    <relocation><pattern>org.reactivestreams.</pattern><shadedPattern>dev.tarn.shaded.org.reactivestreams.</shadedPattern></relocation>
                    <relocation><pattern>org.slf4j.</pattern><shadedPattern>dev.tarn.shaded.org.slf4j.</shadedPattern></relocation>
                    <relocation><pattern>org.yaml.</pattern><shadedPattern>dev.tarn.shaded.org.yaml.</shadedPattern></relocation>
                    <relocation><pattern>shaded.parquet.</pattern><shadedPattern>dev.tarn.shaded.shaded.parquet.</shadedPattern></relocation>
                  </relocations>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>test-standalone-jar</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>**/*IT.java</include>
                  </includes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

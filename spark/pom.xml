<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tarn</groupId>
    <artifactId>tarn</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tarn-spark</artifactId>
  <description>Tarn's tables as a Spark catalog</description>

  <properties>
    <!-- Spark's own, so that the tests run what its users have. -->
    <parquet.version>1.17.0</parquet.version>
    <spark.jar>${project.build.directory}/tarn-spark.jar</spark.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.tarn</groupId>
      <artifactId>tarn-storage</artifactId>
    </dependency>
    <!-- It declares and fills the tests' tables, and gives the answers. -->
    <dependency>
      <groupId>dev.tarn</groupId>
      <artifactId>tarn-engine</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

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
              <outputFile>${spark.jar}</outputFile>
              <!-- Spark has the rest. -->
              <artifactSet>
                <includes>
                  <include>dev.tarn:*</include>
                  <include>org.apache.arrow:arrow-memory-core</include>
                  <include>org.apache.arrow:arrow-memory-unsafe</include>
                  <include>org.xerial:sqlite-jdbc</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>org.apache.arrow</pattern>
                  <shadedPattern>dev.tarn.shaded.arrow</shadedPattern>
                </relocation>
              </relocations>
              <filters combine.self="override">
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/services/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <!-- Spark runs on x86-64 and ARM64. -->
                    <exclude>org/sqlite/native/*/x86/**</exclude>
                    <exclude>org/sqlite/native/*/arm*/**</exclude>
                    <exclude>org/sqlite/native/*/ppc64/**</exclude>
                    <exclude>org/sqlite/native/*/riscv64/**</exclude>
                    <exclude>org/sqlite/native/FreeBSD/**</exclude>
                    <exclude>org/sqlite/native/Linux-Android/**</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>
            -Xmx2g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 --add-opens=java.base/java.nio=ALL-UNNAMED
            --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
            --add-opens=java.base/sun.util.calendar=ALL-UNNAMED
          </argLine>
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
          </environmentVariables>
          <systemPropertyVariables>
            <tarn.spark.jar>${spark.jar}</tarn.spark.jar>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>test-on-a-cluster</id>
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
</project>

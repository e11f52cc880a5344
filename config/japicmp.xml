<?xml version="1.0" encoding="UTF-8"?>
<!-- The class path of japicmp, for .ci/check-api. Its Maven plugin would look for allot itself in a repository. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.allot</groupId>
  <artifactId>check-api</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>com.github.siom79.japicmp</groupId>
      <artifactId>japicmp</artifactId>
      <version>0.27.0</version>
    </dependency>
  </dependencies>
</project>

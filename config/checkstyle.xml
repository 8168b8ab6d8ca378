<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These rules catch what it cannot. -->
<module name="Checker">
  <!-- Every source package has a package-info.java, which is where @NullMarked goes. -->
  <module name="JavadocPackage"/>
  <module name="RegexpMultiline">
    <property name="id" value="nullMarked"/>
    <property name="format" value="\A/\*\*(?:(?!@NullMarked)[\s\S])*?\*/\s*package "/>
    <property name="matchAcrossLines" value="true"/>
    <property name="message" value="Mark the package @NullMarked."/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="files" value="src[\\/]test[\\/]"/>
    <property name="checks" value="JavadocPackage|MissingJavadocType"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="ModifierOrder"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="OneTopLevelClass"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="UpperEll"/>
    <module name="ConstantName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="ParameterName"/>
    <module name="TypeName"/>
    <module name="MissingJavadocType"/>
    <module name="TodoComment">
      <property name="format" value="TODO|FIXME"/>
    </module>
  </module>
</module>

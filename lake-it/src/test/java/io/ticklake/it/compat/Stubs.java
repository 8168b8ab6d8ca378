package io.ticklake.it.compat;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints what users can see of classes, as sorted Java source that compiles and does nothing. */
final class Stubs {
    private static final String INDENT = "    ";
    private static final int KEPT_MODIFIERS =
            Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

    private Stubs() {}

    /** One compilation unit, with the given top-level types of a package. */
    static String of(String packageName, List<Class<?>> types) {
        return "package " + packageName + ";\n\n"
                + types.stream()
                        .sorted(Comparator.comparing(Class::getName))
                        .map(type -> String.join("\n", declaration(type).toList()) + "\n\n")
                        .collect(joining())
                        .replaceAll("\\b(java\\.lang|" + Pattern.quote(packageName) + ")\\.(?=[A-Z])", "");
    }

    static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static Stream<String> declaration(Class<?> type) {
        Stream<String> nested = Stream.of(type.getDeclaredClasses())
                .filter(member -> isVisible(member.getModifiers()))
                .sorted(Comparator.comparing(Class::getName))
                .flatMap(Stubs::declaration);
        Stream<String> members = Stream.of(fields(type), constructors(type), methods(type), nested)
                .flatMap(lines -> lines)
                .map(line -> INDENT + line);
        return Stream.of(Stream.of(header(type) + " {"), members, Stream.of("}"))
                .flatMap(lines -> lines);
    }

    private static String header(Class<?> type) {
        String name = type.getSimpleName() + typeParameters(type.getTypeParameters());
        String interfaces = clause(type.isInterface() ? "extends" : "implements", type.getGenericInterfaces());
        if (type.isInterface() || type.isEnum()) {
            return "public " + (type.isEnum() ? "enum " : "interface ") + name + interfaces;
        } else if (type.isRecord()) {
            return Stream.of(type.getRecordComponents())
                            .map(component -> name(component.getGenericType()) + " " + component.getName())
                            .collect(joining(", ", "public record " + name + "(", ")"))
                    + interfaces;
        }
        String parent = type.getSuperclass() == Object.class ? "" : clause("extends", type.getGenericSuperclass());
        return modifiers(type.getModifiers()) + "class " + name + parent + interfaces;
    }

    private static Stream<String> fields(Class<?> type) {
        Stream<String> constants = !type.isEnum()
                ? Stream.empty()
                : Stream.of(Stream.of(type.getEnumConstants())
                        .map(constant -> ((Enum<?>) constant).name())
                        .collect(joining(", ", "", ";")));
        return Stream.concat(
                constants,
                Stream.of(type.getDeclaredFields())
                        .filter(field -> isVisible(field.getModifiers()) && !field.isEnumConstant())
                        .sorted(Comparator.comparing(Field::getName))
                        .map(field -> "%s%s %s = %s;"
                                .formatted(
                                        modifiers(field.getModifiers()),
                                        name(field.getGenericType()),
                                        field.getName(),
                                        anyValue(field.getType()))));
    }

    private static Stream<String> constructors(Class<?> type) {
        List<Constructor<?>> visible = Stream.of(type.getDeclaredConstructors())
                .filter(constructor -> isVisible(constructor.getModifiers()))
                .toList();
        Class<?>[] components = components(type).map(RecordComponent::getType).toArray(Class<?>[]::new);
        String body = !type.isRecord()
                ? " {}"
                : Stream.of(components)
                        .map(component -> "(" + name(component) + ") " + anyValue(component))
                        .collect(joining(", ", " { this(", "); }"));
        // It stands in for the default constructor, which would be public, and lets subclasses call no other.
        boolean needsHiddenOne = !(type.isInterface() || type.isEnum() || type.isRecord())
                && visible.stream().allMatch(constructor -> constructor.getParameterCount() > 0);
        return Stream.concat(
                needsHiddenOne ? Stream.of(type.getSimpleName() + "() {}") : Stream.empty(),
                visible.stream()
                        .filter(each -> !(type.isRecord() && Arrays.equals(each.getParameterTypes(), components)))
                        .map(each -> modifiers(each.getModifiers()) + type.getSimpleName() + signature(each) + body)
                        .sorted());
    }

    private static Stream<String> methods(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> isVisible(method.getModifiers()) && !method.isSynthetic() && !isImplied(method))
                .sorted(Comparator.comparing(method -> method.getName() + signature(method)))
                .map(method -> (method.isDefault() ? "default " : "")
                        + modifiers(
                                method.getModifiers() & ~(type.isInterface() ? Modifier.PUBLIC | Modifier.ABSTRACT : 0))
                        + (typeParameters(method.getTypeParameters()) + " ").stripLeading()
                        + name(method.getGenericReturnType()) + " " + method.getName() + signature(method)
                        + (Modifier.isAbstract(method.getModifiers()) ? ";" : " { throw null; }"));
    }

    /** Whether the compiler adds the method to the stub by itself. */
    private static boolean isImplied(Method method) {
        Class<?> type = method.getDeclaringClass();
        String name = method.getName();
        boolean isGenerated = Modifier.isFinal(method.getModifiers()) && name.matches("equals|hashCode|toString");
        return (type.isEnum() && name.matches("values|valueOf"))
                || (type.isRecord() && isGenerated)
                || components(type).anyMatch(each -> each.getAccessor().equals(method));
    }

    private static Stream<RecordComponent> components(Class<?> type) {
        return type.isRecord() ? Stream.of(type.getRecordComponents()) : Stream.empty();
    }

    private static String signature(Executable member) {
        Type[] types = member.getGenericParameterTypes();
        String parameters = IntStream.range(0, types.length)
                .mapToObj(i -> name(types[i]) + " " + (char) ('a' + i))
                .collect(joining(", ", "(", ")"));
        return (member.isVarArgs() ? parameters.replaceFirst("\\[](?= \\w\\))", "...") : parameters)
                + clause("throws", member.getGenericExceptionTypes());
    }

    private static String typeParameters(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Stream.of(variables)
                        .map(variable -> variable.getName() + " extends "
                                + Stream.of(variable.getBounds())
                                        .map(Stubs::name)
                                        .collect(joining(" & ")))
                        .collect(joining(", ", "<", ">"));
    }

    private static String clause(String keyword, Type... types) {
        return types.length == 0
                ? ""
                : Stream.of(types).map(Stubs::name).collect(joining(", ", " " + keyword + " ", ""));
    }

    private static String modifiers(int all) {
        return (Modifier.toString(all & KEPT_MODIFIERS) + " ").stripLeading();
    }

    private static String name(Type type) {
        return type.getTypeName().replace('$', '.');
    }

    private static String anyValue(Class<?> type) {
        return type == boolean.class ? "false" : type.isPrimitive() ? "0" : "null";
    }
}

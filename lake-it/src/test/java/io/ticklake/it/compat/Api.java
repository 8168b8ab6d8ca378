package io.ticklake.it.compat;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Java API in a class loader, as the lines of a {@link Baseline}: all that compiling and linking depend on. */
record Api(ClassLoader loader) {
    static final String BASELINE = "api.txt";

    private static final String ROOT = "io.ticklake.";
    private static final List<String> PACKAGES = List.of("", "engine.", "error.", "importer.", "store.");
    private static final Pattern API_TYPE = Pattern.compile(Pattern.quote(ROOT) + "[\\w.$]+");

    /** The interfaces that users are told to implement. All of their methods are promised, and no new abstract one. */
    private static final Set<String> IMPLEMENTED =
            Set.of("store.ObjectStore", "store.Upload", "engine.Replay$Listener");

    /** The manual tells users to implement a store or to bring a GCS client, and leaves these calls to the Javadoc. */
    private static final String STORE_CALLS = """
            GcsStores.open(...), new ObjectInfo(...), new ReadHints(...), new Meter(),
            Meter.countGet(...), Meter.countPut(...), Meter.countList(), Meter.countDelete(),
            new NotFoundException(...), new CorruptDataException(...), new StorageException(...)""";

    /** The types that a manual names or that its calls take and give, each with the members that it shows. */
    Baseline shownBy(ShownNames manual) {
        ShownNames store = new ShownNames().addProgram(STORE_CALLS);
        Deque<Class<?>> pending = new ArrayDeque<>();
        Stream.concat(manual.javaNames(), store.javaNames())
                .flatMap(name -> PACKAGES.stream().flatMap(in -> find(ROOT + in + name).stream()))
                .forEach(pending::add);
        Set<Class<?>> seen = new HashSet<>();
        Stream.Builder<String> lines = Stream.builder();
        while (!pending.isEmpty()) {
            Class<?> type = pending.remove();
            if (seen.add(type)) {
                Predicate<Member> promised = member ->
                        goesWithItsType(type, member) || shows(manual, type, member) || shows(store, type, member);
                describe(type, promised).forEach(lines);
                members(type).filter(promised).flatMap(this::typesIn).forEach(pending::add);
                supertypes(type)
                        .flatMap(parent -> find(parent.getName()).stream())
                        .forEach(pending::add);
            }
        }
        return Baseline.of(lines.build());
    }

    /** The promises of a baseline that this API breaks. */
    List<String> breaks(Baseline baseline) {
        return baseline.brokenBy(baseline.subjects().stream()
                .flatMap(name -> find(ROOT + name).stream())
                .flatMap(type -> describe(type, member -> true))
                .sorted()
                .toList());
    }

    /**
     * What a program needs of a type without being shown it: the constants to choose from, the {@code close} that a
     * {@code try} calls, and all of an interface that it implements.
     */
    private static boolean goesWithItsType(Class<?> type, Member member) {
        return (member instanceof Field constant && constant.getType() == type)
                || (member.getName().equals("close") && AutoCloseable.class.isAssignableFrom(type))
                || IMPLEMENTED.contains(nameOf(type));
    }

    private static boolean shows(ShownNames names, Class<?> type, Member member) {
        return member instanceof Executable call ? names.shows(type, call) : names.showsField(type, member.getName());
    }

    private static Stream<String> describe(Class<?> type, Predicate<Member> wanted) {
        Stream.Builder<String> facts = Stream.builder();
        facts.add(type.isInterface() ? "is an interface" : type.isEnum() ? "is an enum" : "is a class");
        supertypes(type).forEach(parent -> facts.add("is a subtype of " + nameOf(parent)));
        members(type).filter(wanted).map(Api::signature).forEach(facts);
        if (IMPLEMENTED.contains(nameOf(type))) {
            facts.add(type.isSealed() ? "is sealed" : "can be implemented");
            members(type)
                    .filter(member -> Modifier.isAbstract(member.getModifiers()))
                    .forEach(member -> facts.add("requires " + signature(member)));
        }
        return facts.build().map(fact -> nameOf(type) + ": " + fact);
    }

    /** Inherited ones too, so that a method may move to a supertype. Those that every object has are left out. */
    private static Stream<Member> members(Class<?> type) {
        return Stream.<Member[]>of(type.getFields(), type.getConstructors(), type.getMethods())
                .flatMap(Stream::of)
                .filter(member -> member.getDeclaringClass().getName().startsWith(ROOT) && !member.isSynthetic())
                .filter(member -> !member.getName().matches("equals|hashCode|toString"));
    }

    /** Up to the first that is not TickLake's. {@code Record} is left out, so that a record may become a class. */
    private static Stream<Class<?>> supertypes(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .filter(parent -> parent != Object.class && parent != Record.class && parent != Enum.class)
                .flatMap(parent -> Stream.concat(
                        Stream.of(parent), parent.getName().startsWith(ROOT) ? supertypes(parent) : Stream.empty()));
    }

    private static String signature(Member member) {
        String modifier = Modifier.isStatic(member.getModifiers()) ? "static " : "";
        if (member instanceof Field field) {
            return modifier + nameOf(field.getGenericType()) + " " + field.getName();
        } else if (member instanceof Method method) {
            return modifier + nameOf(method.getGenericReturnType()) + " " + method.getName() + parameters(method);
        }
        return "new" + parameters((Constructor<?>) member);
    }

    private static String parameters(Executable call) {
        String parameters = namesOf(call.getGenericParameterTypes());
        String thrown = namesOf(call.getGenericExceptionTypes());
        return "(" + (call.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")"
                + (thrown.isEmpty() ? "" : " throws " + thrown);
    }

    private static String namesOf(Type[] types) {
        return Stream.of(types).map(Api::nameOf).collect(joining(", "));
    }

    private static String nameOf(Type type) {
        return type.getTypeName().replace("java.lang.", "").replace(ROOT, "");
    }

    private Stream<Class<?>> typesIn(Member member) {
        String declaration =
                member instanceof Executable call ? call.toGenericString() : ((Field) member).toGenericString();
        return API_TYPE.matcher(declaration).results().flatMap(name -> find(name.group()).stream());
    }

    /** TickLake's public type of this binary name. */
    private Optional<Class<?>> find(String name) {
        try {
            return Optional.<Class<?>>of(Class.forName(name, false, loader))
                    .filter(type -> name.startsWith(ROOT) && Modifier.isPublic(type.getModifiers()));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }
}

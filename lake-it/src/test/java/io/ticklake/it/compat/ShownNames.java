package io.ticklake.it.compat;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names in a manual's code: in its fenced blocks, between backticks, and in its example programs. Prose names
 * nothing. Names are matched as text, so in doubt more counts as shown: {@code x.where(y)} shows every method {@code
 * where} that takes arguments, while {@code Filter.parse} shows only that of {@code Filter}.
 */
final class ShownNames {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w*)$(.*?)^ *```");
    private static final Pattern SPAN = Pattern.compile("`([^`]+)`");
    private static final Pattern WORD = Pattern.compile("[\\w-]+");

    /** A name or a call. One lower-case word is a column, a command or a value, and ticklake.NAME a table's property. */
    private static final Pattern JAVA_SPAN = Pattern.compile("(?s)(?![a-z]+$|ticklake\\.)(new )?\\w[\\w.]*(\\(.*\\))?");

    /** Its groups are what comes before the name, the type before the dot, the name, and the start of any arguments. */
    private static final Pattern NAME = Pattern.compile("(new |\\.|::)?(?:([A-Z]\\w*)(?:\\.|::))?(\\w+)(\\(\\)?)?");

    /** Type and arguments are empty where the manual leaves them out. Arguments are "()" for none and "(" for some. */
    private record Mention(boolean isNew, String type, String name, String arguments) {}

    private final Set<Mention> mentions = new HashSet<>();
    private final Set<String> commandWords = new HashSet<>();

    ShownNames addPage(String markdown) {
        for (MatchResult block : matches(BLOCK, markdown)) {
            if (block.group(1).equals("java")) {
                addProgram(block.group(2));
            } else if (block.group(1).equals("sh")) {
                addCommandWords(block.group(2));
            }
        }
        for (MatchResult span : matches(SPAN, BLOCK.matcher(markdown).replaceAll(""))) {
            addCommandWords(span.group(1));
            if (JAVA_SPAN.matcher(span.group(1)).matches()) {
                // In "table.tail(fromVersion)", the variable and the argument are only the sentence's own words.
                String call = span.group(1).replaceFirst("^[a-z]\\w*\\.", "").replaceFirst("(?s)\\(.+\\)", "(...)");
                matches(NAME, call).forEach(this::addMention);
            }
        }
        return this;
    }

    /** Takes its calls and its names with a capital letter. Other words are variables, packages or comments. */
    ShownNames addProgram(String source) {
        for (MatchResult name : matches(NAME, source)) {
            if (name.group().matches("\\.\\w+\\(\\)?|::\\w+|.*[A-Z].*")) {
                addMention(name);
            }
        }
        return this;
    }

    /** Whether this command, flag or choice is shown, for any command. */
    boolean showsCommandWord(String word) {
        return commandWords.contains(word);
    }

    /** Every Java name, of whatever it may be. */
    Stream<String> javaNames() {
        return mentions.stream()
                .flatMap(mention -> Stream.of(mention.type(), mention.name()))
                .distinct();
    }

    boolean showsField(Class<?> owner, String name) {
        return mentionsOf(owner, name).findAny().isPresent();
    }

    /** Whether this method or constructor is shown. */
    boolean shows(Class<?> owner, Executable member) {
        Stream<Mention> named = member instanceof Constructor
                ? mentions.stream().filter(each -> each.isNew() && each.name().equals(owner.getSimpleName()))
                : mentionsOf(owner, member.getName());
        String arguments = member.getParameterCount() == 0 ? "()" : "(";
        return named.anyMatch(
                each -> each.arguments().isEmpty() || each.arguments().equals(arguments) || member.isVarArgs());
    }

    private Stream<Mention> mentionsOf(Class<?> owner, String name) {
        return mentions.stream()
                .filter(each -> each.name().equals(name))
                .filter(each -> each.type().isEmpty() || each.type().equals(owner.getSimpleName()));
    }

    private void addMention(MatchResult name) {
        mentions.add(new Mention(
                "new ".equals(name.group(1)), orEmpty(name.group(2)), name.group(3), orEmpty(name.group(4))));
    }

    private void addCommandWords(String code) {
        matches(WORD, code).forEach(word -> commandWords.add(word.group()));
    }

    private static List<MatchResult> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().toList();
    }

    private static String orEmpty(String group) {
        return group == null ? "" : group;
    }
}

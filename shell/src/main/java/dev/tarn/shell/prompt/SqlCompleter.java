package dev.tarn.shell.prompt;

import dev.tarn.core.table.HiveSql;
import dev.tarn.engine.TableInfo;
import dev.tarn.execution.context.Setting;
import dev.tarn.execution.library.FunctionLibrary;
import dev.tarn.parser.query.Keywords;
import dev.tarn.shell.print.Format;
import dev.tarn.shell.print.TerminalText;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers what fits the place of the cursor. */
record SqlCompleter(Vocabulary vocabulary) implements Completer {
    private static final Set<String> BEFORE_SOURCE = Set.of("from", "join");
    private static final Set<String> BEFORE_TABLE = Set.of("into", "table", "view", "describe", "partitions", "copy");

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        for (String word : offers((Entry) line)) {
            boolean goesOn = word.endsWith("/")
                    || word.endsWith("(")
                    || word.endsWith(".")
                    || ((Entry) line).place() == Entry.Place.STRING;
            candidates.add(new Candidate(
                    word,
                    word.substring(word.lastIndexOf('/', word.length() - 2) + 1),
                    null,
                    null,
                    null,
                    null,
                    !goesOn));
        }
    }

    /** Names with control characters are left out, since JLine would print them raw. */
    List<String> offers(Entry entry) {
        Stream<String> words = switch (entry.place()) {
            case COMMAND -> inCommand(entry);
            case STRING ->
                vocabulary.paths(entry.word().replace("''", "'")).stream().map(path -> path.replace("'", "''"));
            case SQL -> inSql(entry);
        };
        String typed = entry.word();
        return words.filter(word -> word.regionMatches(true, word.startsWith("`") ? 1 : 0, typed, 0, typed.length()))
                .filter(word -> TerminalText.escape(word).equals(word))
                .distinct()
                .sorted()
                .toList();
    }

    private Stream<String> inCommand(Entry entry) {
        return switch (entry.previous(1)) {
            case "" -> vocabulary.commands().stream();
            case ".read", ".output" -> vocabulary.paths(entry.word()).stream();
            case ".schema", ".tree" -> tables();
            case ".mode" -> Format.names().stream();
            case ".timer" -> Stream.of("on", "off");
            default -> Stream.of();
        };
    }

    private Stream<String> inSql(Entry entry) {
        String previous = entry.previous(1);
        if (entry.before().isEmpty()) {
            return keywords(Vocabulary.FIRST_WORDS.stream(), entry);
        }
        if (entry.before().equals(List.of("set"))) {
            return Setting.names().stream();
        }
        if (previous.equals(".")) {
            return qualified(entry.previous(2), entry);
        }
        if (BEFORE_SOURCE.contains(previous)) {
            return Stream.concat(
                    tables(), FunctionLibrary.TABLE_FUNCTIONS.stream().map(name -> name + "("));
        }
        if (BEFORE_TABLE.contains(previous)) {
            return tables();
        }
        Stream<String> columns = columns(mentioned(entry));
        if (entry.word().isEmpty()) {
            return columns;
        }
        Stream<String> keywords =
                keywords(Stream.concat(Vocabulary.FIRST_WORDS.stream(), Vocabulary.OTHER_WORDS.stream()), entry);
        Stream<String> functions = FunctionLibrary.all().stream().map(function -> function.name() + "(");
        return Stream.of(columns, keywords, functions, tables()).flatMap(words -> words);
    }

    /** After a database come its tables, and after a table or an alias its columns. */
    private Stream<String> qualified(String qualifier, Entry entry) {
        List<TableInfo> inDatabase = vocabulary.tables().stream()
                .filter(table -> table.database().equals(qualifier))
                .toList();
        if (!inDatabase.isEmpty()) {
            return inDatabase.stream().map(table -> quoted(table.name()));
        }
        List<String> words =
                wordsOf(entry).stream().filter(word -> !word.equals("as")).toList();
        List<TableInfo> mentioned = mentioned(entry);
        List<TableInfo> named = mentioned.stream()
                .filter(table -> table.name().equals(qualifier)
                        || Collections.indexOfSubList(words, List.of(table.name(), qualifier)) >= 0)
                .toList();
        return columns(named.isEmpty() ? mentioned : named);
    }

    /** The tables that the entry names, before or after the cursor, or else all. */
    private List<TableInfo> mentioned(Entry entry) {
        List<String> words = wordsOf(entry);
        List<TableInfo> tables = vocabulary.tables();
        List<TableInfo> named =
                tables.stream().filter(table -> words.contains(table.name())).toList();
        return named.isEmpty() ? tables : named;
    }

    private Stream<String> tables() {
        String current = vocabulary.session().currentDatabase();
        return vocabulary.tables().stream()
                .map(table -> table.database().equals(current)
                        ? quoted(table.name())
                        : quoted(table.database()) + "." + quoted(table.name()));
    }

    private static Stream<String> columns(List<TableInfo> tables) {
        return tables.stream().flatMap(table -> table.columns().stream()).map(column -> quoted(column.name()));
    }

    private static Stream<String> keywords(Stream<String> keywords, Entry entry) {
        boolean isLowerCase = !entry.word().equals(entry.word().toUpperCase(Locale.ROOT));
        return isLowerCase ? keywords.map(word -> word.toLowerCase(Locale.ROOT)) : keywords;
    }

    private static List<String> wordsOf(Entry entry) {
        return Entry.lexemes(entry.line()).stream()
                .map(lexeme -> lexeme.text().toLowerCase(Locale.ROOT))
                .toList();
    }

    private static String quoted(String name) {
        return Keywords.isReserved(name.toUpperCase(Locale.ROOT)) ? HiveSql.name(name) : HiveSql.nameIfNeeded(name);
    }
}

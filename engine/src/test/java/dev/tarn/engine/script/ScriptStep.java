package dev.tarn.engine.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One statement of a script, with what the comments above it expect. {@code testdata/sql/README.md} has the format.
 *
 * @param rows the expected rows as text, or null if DuckDB gives them
 */
record ScriptStep(int line, String sql, String duckDbSql, List<String> rows, String error) {
    private static final Pattern DIRECTIVE = Pattern.compile("-- (duckdb|row|error): (.*)");

    static List<ScriptStep> parse(String script) {
        List<ScriptStep> steps = new ArrayList<>();
        Map<String, List<String>> directives = new HashMap<>();
        List<String> sql = new ArrayList<>();
        List<String> lines = script.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            Matcher directive = DIRECTIVE.matcher(line);
            if (directive.matches()) {
                directives
                        .computeIfAbsent(directive.group(1), name -> new ArrayList<>())
                        .add(directive.group(2));
            } else if (!line.isBlank() && !line.startsWith("--")) {
                sql.add(line);
            }
            if (!sql.isEmpty() && !line.startsWith("--") && line.endsWith(";")) {
                String text = String.join("\n", sql);
                steps.add(new ScriptStep(
                        i + 2 - sql.size(),
                        text,
                        String.join("\n", directives.getOrDefault("duckdb", List.of(text))),
                        directives.get("row"),
                        directives.containsKey("error")
                                ? directives.get("error").get(0)
                                : null));
                directives.clear();
                sql.clear();
            }
        }
        assertThat(sql).as("a statement without its semicolon").isEmpty();
        return steps;
    }

    /** Whether the statement has an ORDER BY outside all parentheses. */
    boolean isOrdered() {
        String outer = sql;
        for (String before = ""; !outer.equals(before); ) {
            before = outer;
            outer = outer.replaceAll("\\([^()]*\\)", "");
        }
        return outer.contains("ORDER BY");
    }
}

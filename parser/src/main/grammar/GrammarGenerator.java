import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.stream.Collectors.joining;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.javacc.parser.Main;

/**
 * Generates the query parser at build time. It completes Tarn's grammar with the productions that it names but does not
 * define, taken from the template in Calcite's jar, and runs JavaCC on the result.
 *
 * <p>Arguments: Tarn's grammar, the file for the merged grammar, and the folder for the Java sources.
 */
final class GrammarGenerator {
    private static final Pattern HEADER = Pattern.compile("(?m)^(?:JAVACODE\\s+)?[\\w.<>,][\\w.<>, ]* (\\w+)\\(");
    private static final Pattern CALL = Pattern.compile("(?<![\\w.])(\\w+)\\(");
    private static final Pattern COMMENT_OR_EXTENSION_POINT = Pattern.compile("(?ms)^/\\*.*?\\*/|<#list .*?</#list>");
    private static final String END_OF_CLASS = "PARSER_END";

    public static void main(String[] arguments) throws Exception {
        String own = Files.readString(Path.of(arguments[0]));
        Path merged = Path.of(arguments[1]);
        Path sources = Path.of(arguments[2]);

        String template;
        try (InputStream resource = ClassLoader.getSystemResourceAsStream("codegen/templates/Parser.jj")) {
            template = new String(resource.readAllBytes(), UTF_8);
        }
        String imports = template.lines().filter(line -> line.matches("import [^$]*")).collect(joining("\n"));
        Files.createDirectories(sources);
        Path draft = Path.of(merged + ".draft");
        Files.writeString(draft, own.replace("// CALCITE'S IMPORTS", imports) + inherited(own, template));
        if (Main.mainProgram(new String[] {"-OUTPUT_DIRECTORY=" + sources, draft.toString()}) != 0) {
            System.exit(1);
        }
        // The build takes the merged grammar as proof that the sources are current.
        Files.move(draft, merged, REPLACE_EXISTING);
    }

    /** The template's productions that can be reached from the grammar, and that it does not replace. */
    private static String inherited(String grammar, String template) {
        Map<String, String> own = productions(grammar);
        Map<String, String> available = productions(template);
        available.keySet().removeAll(own.keySet());

        StringBuilder inherited = new StringBuilder();
        Deque<String> unvisited = new ArrayDeque<>(own.values());
        while (!unvisited.isEmpty()) {
            for (MatchResult call : CALL.matcher(unvisited.remove()).results().toList()) {
                String production = available.remove(call.group(1));
                if (production != null) {
                    inherited.append('\n').append(production).append('\n');
                    unvisited.add(production);
                }
            }
        }
        return inherited.toString();
    }

    /** A production starts in the first column, and ends with the last brace there before the next one. */
    private static Map<String, String> productions(String grammar) {
        String text = COMMENT_OR_EXTENSION_POINT
                .matcher(grammar.substring(grammar.indexOf(END_OF_CLASS)))
                .replaceAll("");
        List<MatchResult> headers = HEADER.matcher(text).results().toList();
        Map<String, String> productions = new LinkedHashMap<>();
        for (int i = 0; i < headers.size(); i++) {
            int limit = i + 1 < headers.size() ? headers.get(i + 1).start() : text.length();
            String production = text.substring(headers.get(i).start(), limit);
            int end = production.lastIndexOf("\n}");
            productions.put(headers.get(i).group(1), end < 0 ? production : production.substring(0, end + 2));
        }
        return productions;
    }
}

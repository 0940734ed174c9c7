package dev.tarn.execution.library;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.execution.function.FunctionInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Generates the tables of {@code docs/functions.md}, which follow its heading "Reference". */
class FunctionReferenceTest {
    private static final Path PAGE = Path.of("../docs/functions.md");
    private static final String HEADING = "\n## Reference\n";

    @Test
    void thePageListsWhatTheRegistriesHold() throws IOException {
        String page = Files.readString(PAGE);
        String current = page.substring(0, page.indexOf(HEADING) + HEADING.length())
                + Arrays.stream(FunctionInfo.Kind.values())
                        .map(FunctionReferenceTest::table)
                        .collect(joining());
        if (Boolean.getBoolean("tarn.writeDocs")) {
            Files.writeString(PAGE, current);
        }
        assertThat(Files.readString(PAGE))
                .withFailMessage("docs/functions.md is stale. Regenerate it with: mvn -pl execution -am test -Dquick"
                        + " -Dtest=FunctionReferenceTest -Dsurefire.failIfNoSpecifiedTests=false -Dtarn.writeDocs=true")
                .isEqualTo(current);
    }

    private static String table(FunctionInfo.Kind kind) {
        Map<String, List<FunctionInfo>> byName = new LinkedHashMap<>();
        FunctionLibrary.all().stream()
                .filter(function -> function.kind() == kind)
                .forEach(function -> byName.computeIfAbsent(function.name(), name -> new ArrayList<>())
                        .add(function));
        String title = kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
        return "\n### " + title + " functions\n\n| Signatures | Result |\n|---|---|\n"
                + byName.values().stream().map(FunctionReferenceTest::row).collect(joining());
    }

    private static String row(List<FunctionInfo> overloads) {
        return overloads.stream()
                .map(overload -> "`" + overload.signature() + "`")
                .collect(joining("<br>", "| ", " | " + overloads.get(0).description() + " |\n"));
    }
}

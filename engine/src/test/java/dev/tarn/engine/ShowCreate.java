package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.table.TableDeclaration;
import dev.tarn.parser.Parser;
import dev.tarn.parser.Scripts;
import dev.tarn.parser.SqlText;
import dev.tarn.parser.Statement;
import dev.tarn.storage.catalog.QualifiedName;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Runs the tests' scripts, and so checks SHOW CREATE TABLE against every table that they define. */
public final class ShowCreate {
    private ShowCreate() {}

    public static void runChecking(Session session, String script) {
        Scripts statements = new Scripts(new StringReader(script));
        session.executeScript(script, result -> {
            SqlText sql = statements.next();
            result.skipRows();
            if (result.summary().orElse("").startsWith("Created table")
                    && Parser.parse(sql) instanceof Statement.CreateTable written) {
                String database = Objects.requireNonNullElse(written.name().database(), session.currentDatabase());
                String name = new QualifiedName(database, written.name().table()).toSql();
                var shown = (Statement.CreateTable) Parser.parse((String) session.execute("SHOW CREATE TABLE " + name)
                        .rows()
                        .get(0)
                        .get(0));
                assertThat(withoutTemplate(shown.declaration())).isEqualTo(withoutTemplate(written.declaration()));
                assertThat(shown.location() == null).isEqualTo(written.location() == null);
            }
        });
    }

    /** It is shown absolute. */
    private static TableDeclaration withoutTemplate(TableDeclaration declaration) {
        Map<String, String> properties = new LinkedHashMap<>(declaration.properties());
        properties.replaceAll((key, value) -> key.equalsIgnoreCase("storage.location.template") ? "" : value);
        return declaration.withProperties(properties);
    }
}

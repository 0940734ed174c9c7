package dev.tarn.shell.prompt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlCompleterTest {
    private static SqlCompleter completer;

    @BeforeAll
    static void define(@TempDir Path directory) throws IOException {
        Files.createFile(Files.createDirectory(directory.resolve("data")).resolve("it's.csv"));
        Files.createFile(directory.resolve("data/i\033[2J"));
        Session session = Session.open();
        session.executeScript("""
                CREATE VIEW visits AS SELECT 1 AS zone_id, 2 AS "zone name", 3 AS "order";
                CREATE DATABASE shop;
                CREATE VIEW shop.sales AS SELECT 1 AS zip""");
        completer = new SqlCompleter(new Vocabulary(session, directory, List.of(".tables", ".tree", ".read")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            sel^                                         | select
            SELECT 1; EXP^                               | EXPLAIN
            SELECT zo^ FROM visits                       | `zone name`,zone_id
            SELECT ^ FROM visits                         | `order`,`zone name`,zone_id
            SELECT s.^ FROM visits v, shop.sales AS s    | zip
            SELECT * FROM shop.^                         | sales
            SELECT * FROM s^                             | shop.sales
            SELECT * FROM read_p^                        | read_parquet(
            SELECT date_tr^                              | date_trunc(
            SET thr^                                     | threads
            SELECT * FROM 'd^'                           | data/
            SELECT * FROM read_csv('data/i^              | data/it''s.csv
            .t^                                          | .tables,.tree
            .tree v^                                     | visits
            .read data/^                                 | data/it's.csv
            """)
    void offersWhatFitsTheCursor(String line, String expected) {
        assertThat(String.join(",", completer.offers(Entry.at(line.replace("^", ""), line.indexOf('^')))))
                .isEqualTo(expected);
    }
}

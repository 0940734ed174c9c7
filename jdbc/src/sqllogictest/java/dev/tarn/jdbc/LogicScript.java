package dev.tarn.jdbc;

import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.hydromatic.sqllogictest.OptionsParser;
import net.hydromatic.sqllogictest.OptionsParser.SuppliedOptions;
import net.hydromatic.sqllogictest.SltSqlStatement;
import net.hydromatic.sqllogictest.SltTestFile;
import net.hydromatic.sqllogictest.SqlTestQuery;
import net.hydromatic.sqllogictest.TestStatistics;
import net.hydromatic.sqllogictest.executors.JdbcExecutor;

/** A script of sqllogictest, with its tables loaded. Those that are used here fill all tables before their first query. */
final class LogicScript extends JdbcExecutor implements AutoCloseable {
    private static final SuppliedOptions OPTIONS = new OptionsParser(false, System.out, System.err).getOptions();
    private static final Pattern INSERT = Pattern.compile("INSERT INTO (\\w+)(?:\\((.*?)\\))? VALUES\\((.*)\\)");

    private final List<SqlTestQuery> queries = new ArrayList<>();

    LogicScript(String name) throws IOException, SQLException {
        super(OPTIONS, "jdbc:tarn:", "", "");
        SltTestFile file = new SltTestFile("test/" + name + ".test");
        file.parse(OPTIONS);
        establishConnection();
        Map<String, List<String>> rows = new LinkedHashMap<>();
        for (var operation : file.fileContents) {
            if (operation instanceof SqlTestQuery query) {
                queries.add(query);
            } else {
                load(((SltSqlStatement) operation).statement, rows);
            }
        }
        for (var target : rows.entrySet()) {
            run("INSERT INTO " + target.getKey() + " VALUES (" + String.join("), (", target.getValue()) + ")");
        }
    }

    List<SqlTestQuery> queries() {
        return queries;
    }

    /** How the answer to some SQL differs from the one recorded for a query, if it does. */
    Optional<String> mismatch(String sql, SqlTestQuery expected) throws SQLException, NoSuchAlgorithmException {
        List<String> failures = new ArrayList<>();
        TestStatistics recorder = new TestStatistics(false, 0) {
            @Override
            public boolean addFailure(FailedTestDescription failure) {
                return failures.add(failure.error + " " + failure.details.replace('\n', ' '));
            }
        };
        try (Statement statement = getConnection().createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            validate(expected, rows, expected.outputDescription, recorder);
        }
        return failures.stream().findFirst();
    }

    @Override
    public void close() throws SQLException {
        closeConnection();
    }

    /** Tarn has no indexes or keys. Each INSERT would write and sync a file, so a table's rows are gathered. */
    private void load(String sql, Map<String, List<String>> rows) throws SQLException {
        Matcher insert = INSERT.matcher(sql);
        if (insert.matches()) {
            gather(insert.group(1), insert.group(2), insert.group(3), rows);
        } else if (!sql.startsWith("CREATE INDEX")) {
            run(sql.replace(" PRIMARY KEY", ""));
        }
    }

    private static void gather(String table, String columns, String values, Map<String, List<String>> rows) {
        if (columns == null) {
            rows.computeIfAbsent(table, unused -> new ArrayList<>()).add(values);
            return;
        }
        String[] names = columns.split(",", -1);
        String[] numbers = values.split(",", -1);
        Map<String, String> row = new TreeMap<>();
        for (int i = 0; i < names.length; i++) {
            row.put(names[i], numbers[i]);
        }
        gather(table + "(" + String.join(",", row.keySet()) + ")", null, String.join(",", row.values()), rows);
    }

    private void run(String sql) throws SQLException {
        statement(new SltSqlStatement(sql, true));
    }
}

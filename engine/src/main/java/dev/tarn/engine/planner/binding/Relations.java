package dev.tarn.engine.planner.binding;

import dev.tarn.core.type.Column;
import dev.tarn.engine.planner.rules.Plans;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlNameMatchers;

/** All that Calcite sees of the catalog: the relations in one query's FROM clauses, each under a made-up name. */
final class Relations extends CalciteCatalogReader {
    private int count;

    Relations() {
        super(
                CalciteSchema.createRootSchema(false, false),
                SqlNameMatchers.withCaseSensitive(false),
                List.of(List.of()),
                CalciteTypes.FACTORY,
                CalciteConnectionConfig.DEFAULT);
    }

    /** A table, a view, a WITH item, a table function or VALUES. */
    static final class Source extends AbstractTable {
        private final BoundQuery query;
        private final boolean hidesPath;

        private Source(BoundQuery query, boolean hidesPath) {
            this.query = query;
            this.hidesPath = hidesPath;
        }

        static Source of(BoundQuery query) {
            return new Source(query, false);
        }

        /** The last column, which is the hidden one, is there only if the query names it. */
        static Source of(Table table, Demand demand) {
            List<Column> columns = table.columns();
            boolean withPath = demand.namedColumns().contains(Table.PATH.name());
            int count = columns.size() - (withPath ? 0 : 1);
            PlanNode scan = new PlanNode.Scan(table, Plans.range(0, count), List.of());
            return new Source(new BoundQuery(Column.names(columns).subList(0, count), scan), withPath);
        }

        PlanNode plan() {
            return query.plan();
        }

        boolean hides(String column) {
            return hidesPath && column.equals(Table.PATH.name());
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory factory) {
            RelDataTypeFactory.Builder row = factory.builder();
            Set<String> taken = new HashSet<>();
            List<Column> columns = query.columns();
            for (int i = 0; i < columns.size(); i++) {
                row.add(
                        SelectNames.distinct(columns.get(i).name(), taken),
                        CalciteTypes.toCalcite(
                                query.isUntyped().test(i)
                                        ? null
                                        : columns.get(i).type()));
            }
            return row.build();
        }
    }

    SqlIdentifier add(Source source, SqlParserPos position) {
        String name = "$" + count++;
        rootSchema.add(name, source);
        return new SqlIdentifier(name, position);
    }
}

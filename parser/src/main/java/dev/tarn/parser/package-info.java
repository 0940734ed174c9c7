/**
 * SQL text to syntax trees. {@link dev.tarn.parser.Scripts} splits a script and {@link dev.tarn.parser.Parser} parses
 * each statement.
 *
 * <h2>The tree of a query</h2>
 *
 * A query is a Calcite {@code SqlNode}, with Calcite's own nodes and {@code SqlStdOperatorTable}'s operators for
 * clauses, joins, set operations, CASE, arithmetic, {@code ||}, comparisons, IN, BETWEEN, LIKE, EXISTS, FILTER and OVER.
 * Names keep their case. Only a few words are reserved, so {@code user} and {@code value} are ordinary identifiers.
 * The rest appears as follows.
 *
 * <ul>
 *   <li><b>Every function call</b>, aggregates, {@code if}, {@code try}, {@code coalesce}, {@code nullif} and
 *       {@code grouping} included, is a call of a {@code SqlUnresolvedFunction} with the name as written.
 *   <li>The ORDER BY of an aggregate, also after WITHIN GROUP, is a {@code SqlNodeList} after its arguments.
 *   <li>Special syntax becomes such a call too: {@code substring(s FROM a FOR b)} is {@code substring(s, a, b)};
 *       {@code position(a IN b)} is {@code strpos(b, a)}; {@code trim(LEADING c FROM s)} is {@code ltrim(s, c)}, and
 *       likewise {@code rtrim} and {@code trim}; {@code extract(field FROM x)} is {@code field(x)}; {@code x AT TIME ZONE
 *       z} is {@code at_timezone(x, z)}; {@code a RLIKE b} is {@code regexp_like(a, b)}; {@code a ILIKE b} is
 *       {@code lower(a) LIKE lower(b)}. {@code current_date}, {@code current_time}, {@code current_timestamp},
 *       {@code localtime} and {@code localtimestamp} are calls with no arguments.
 *   <li>A chain of ANDs or of ORs is a balanced tree of binary calls, in the order written.
 *   <li>{@code CAST} and {@code x::type} are {@code SqlStdOperatorTable.CAST}, and {@code try_cast} is
 *       {@code SqlLibraryOperators.TRY_CAST}. The type is a {@code SqlBasicTypeNameSpec} of BOOLEAN, TINYINT, SMALLINT,
 *       INTEGER, BIGINT, REAL, DOUBLE, DECIMAL(p, s), VARCHAR, VARBINARY, DATE, TIME, TIMESTAMP or
 *       TIMESTAMP_WITH_LOCAL_TIME_ZONE. Text and times have a precision only if one was written. A nested type or
 *       JSON is a {@code WholeTypeSpec}.
 *   <li>DATE, TIME and TIMESTAMP literals are checked here, and are Calcite's literals of those types, with precision 6.
 *       A timestamp with a zone, and any other {@code type 'text'} but DECIMAL, is a CAST of the text.
 *   <li>An interval literal is always {@code YEAR(10) TO MONTH} or {@code DAY(10) TO SECOND(3)}, whatever its unit.
 *       {@code INTERVAL (n) DAY} is {@code n * INTERVAL '1' DAY}.
 *   <li>{@code FROM f(...)}, with or without {@code TABLE()}, is {@code COLLECTION_TABLE} over an unresolved call. An
 *       option, {@code name = value} or {@code name => value}, is {@code ARGUMENT_ASSIGNMENT(value, name)}.
 *       {@code FROM 'path'} is the same for the function {@link dev.tarn.parser.Parser#FILE_FUNCTION}, of one argument.
 *   <li>{@code [a, b]} and {@code ARRAY[a, b]} are {@code ARRAY_VALUE_CONSTRUCTOR}. {@code {'k': v}} and {@code {k: v}}
 *       are {@code MAP_VALUE_CONSTRUCTOR('k', v)}.
 *   <li>A SELECT with no FROM may still have WHERE, GROUP BY and HAVING.
 * </ul>
 */
@NullMarked
package dev.tarn.parser;

import org.jspecify.annotations.NullMarked;

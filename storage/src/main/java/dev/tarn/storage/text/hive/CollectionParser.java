package dev.tarn.storage.text.hive;

import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.nested.Packer;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.storage.text.ByteSearch;
import dev.tarn.storage.text.field.FieldText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads an array, a map or a struct of Hive text. An item that is missing or not of its type is NULL, and of a map's
 * entries with one key the first counts. For one thread.
 */
final class CollectionParser implements ValueParser {
    /** How the values at one place of the type are read. Only a scalar has a slot. */
    private record Node(
            Kind kind,
            int level,
            List<Node> children,
            @Nullable ValueParser parser,
            FlatVector slot,
            Set<Object> keys) {}

    private final HiveDialect dialect;
    private final FieldText text;
    private final Packer packer;
    private final FlatVector unescaped;
    private final Node root;
    private boolean fits;

    /** The function gives the parser of a type that is not nested, or null for VARCHAR. */
    CollectionParser(
            Type type,
            HiveDialect dialect,
            FieldText text,
            Function<Type, @Nullable ValueParser> scalars,
            Arena arena) {
        this.dialect = dialect;
        this.text = text;
        this.packer = new Packer(arena);
        this.unescaped = new FlatVector(Type.VARCHAR, arena);
        this.root = node(type, 1, scalars, arena);
    }

    @Override
    public boolean parse(long address, int length, FlatVector target, int row) {
        fits = true;
        packItems(root, address, address + length);
        packer.finish(target, row);
        return fits;
    }

    private static Node node(Type type, int level, Function<Type, @Nullable ValueParser> scalars, Arena arena) {
        if (type.kind() == Kind.MAP && type.itemType(0).isNested()) {
            throw TarnException.notSupported("a map with nested keys in Hive text");
        }
        List<Node> children = type.children().stream()
                .map(child -> node(child.type(), HiveDialect.itemLevel(type, level), scalars, arena))
                .toList();
        ValueParser parser = type.isNested() ? null : scalars.apply(type);
        return new Node(type.kind(), level, children, parser, new FlatVector(type, arena), new HashSet<>());
    }

    private void packItems(Node node, long start, long end) {
        packer.begin();
        char separator = dialect.separator(node.level());
        long at = start;
        if (node.kind() == Kind.STRUCT) {
            for (Node field : node.children()) {
                long stop = at > end ? end : indexOf(at, end, separator);
                pack(field, at, stop);
                at = stop + 1;
            }
            return;
        }
        node.keys().clear();
        while (at <= end && start < end) {
            long stop = indexOf(at, end, separator);
            if (node.kind() == Kind.ARRAY) {
                pack(node.children().get(0), at, stop);
            } else {
                packEntry(node, at, stop);
            }
            at = stop + 1;
        }
    }

    private void packEntry(Node map, long start, long end) {
        long keyEnd = indexOf(start, end, dialect.separator(map.level() + 1));
        FlatVector key = isNull(start, keyEnd) ? null : scalar(map.children().get(0), start, keyEnd);
        Object value = key == null ? null : key.get(0);
        if (key != null && value != null && map.keys().add(value)) {
            packer.add(key, 0);
            pack(map.children().get(1), keyEnd + 1, end);
        } else {
            fits = false;
        }
    }

    private void pack(Node node, long start, long end) {
        if (isNull(start, end)) {
            packer.addNull();
        } else if (node.children().isEmpty()) {
            packer.add(scalar(node, start, end), 0);
        } else {
            packItems(node, start, end);
            packer.end();
        }
    }

    /** An item that is missing starts after its end. */
    private boolean isNull(long start, long end) {
        return start > end || text.isNull(start, (int) (end - start));
    }

    private FlatVector scalar(Node node, long start, long end) {
        text.unescape(start, end, unescaped.reset(1), 0);
        ValueParser parser = node.parser();
        if (parser == null) {
            return unescaped;
        }
        FlatVector slot = node.slot().reset(1);
        boolean isBlank = slot.layout() != Layout.BYTES && ByteSearch.isSpaces(start, end);
        if (isBlank || !parser.parse(unescaped.address(0), unescaped.length(0), slot, 0)) {
            slot.setNull(0);
            fits &= isBlank;
        }
        return slot;
    }

    /** The first separator that is not escaped, or the end. */
    private long indexOf(long from, long end, char separator) {
        long at = ByteSearch.indexOf(from, end, separator, dialect.escape());
        while (at < end && Memory.getByte(at) != separator) {
            at = ByteSearch.indexOf(at + 2, end, separator, dialect.escape());
        }
        return at;
    }
}

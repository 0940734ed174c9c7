package dev.tarn.projection.discovered;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.projection.Entry;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.projection.walk.Branch;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values of {@code key=value} folders. */
record KeyFolders(List<Column> columns, ZoneId zone) {
    /**
     * The branch inside a folder, or null if the constraint rules its value out.
     *
     * @param listed the entry, if it may yet turn out to be a file; one whose name does not fit gives the branch above
     */
    @Nullable
    Branch enter(Branch above, int column, Location folder, @Nullable Entry listed) {
        String text = HiveNames.text(folder.name());
        if (text == null) {
            return above.with(column, null);
        }
        Column key = columns.get(column);
        Object value = HiveNames.parse(key.type(), text, zone);
        if (value != null) {
            return above.with(column, value);
        }
        if (listed != null && !listed.isFolder()) {
            return above;
        }
        throw new TarnException(
                ErrorCode.INVALID_PARTITION,
                "The value '" + text + "' of the folder " + folder + " does not fit the partition column " + key
                        + "; rename the folder, or make the column a VARCHAR");
    }
}

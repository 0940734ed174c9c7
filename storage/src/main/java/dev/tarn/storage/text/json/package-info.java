/** JSON on Jackson's streaming parser: the SerDes, CloudTrail's files and read_json. */
@NullMarked
package dev.tarn.storage.text.json;

import org.jspecify.annotations.NullMarked;

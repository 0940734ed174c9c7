/** Which folders a filter needs: the contract between a scan and a table's source of partitions. */
@NullMarked
package dev.tarn.projection;

import org.jspecify.annotations.NullMarked;

/** Sets of values, the one currency of pruning: for folders, row groups and rows alike. */
@NullMarked
package dev.tarn.core.domain;

import org.jspecify.annotations.NullMarked;

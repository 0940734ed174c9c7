package dev.tarn.storage.store;

import dev.tarn.projection.Location;

/**
 * A file that a store holds but does not show yet. Any process can publish it from these three.
 *
 * @param receipt whatever else the store needs for that
 */
public record Upload(Location destination, Location scratch, String receipt) {}

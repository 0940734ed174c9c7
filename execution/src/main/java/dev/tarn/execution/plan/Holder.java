package dev.tarn.execution.plan;

/** Names rows that one part of a plan computes and other parts read. Two holders are never equal. */
public final class Holder {}

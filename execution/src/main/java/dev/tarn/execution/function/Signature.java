package dev.tarn.execution.function;

import dev.tarn.core.type.Type;
import java.util.List;

/** The types that a call's arguments must be cast to, one for each, and the type of its result. */
public record Signature(List<Type> argumentTypes, Type returnType) {}

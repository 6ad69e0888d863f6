"""Sixteen floats that compiled code keeps in a register and works on at once.

Numba's own loops would keep the network's sums in memory, and add them up in an order that depends
on the processor. These operations round alike everywhere, so every machine plays the same game.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types

LANES = 16

_numba: Any = extending
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)
_ZEROS = ir.Constant(_VECTOR, None)


class _Lanes(types.Type):
    pass


_lanes = _Lanes("lanes")
_numba.register_model(_Lanes)(
    lambda manager, kind: _numba.models.PrimitiveModel(manager, kind, _VECTOR)
)


def _intrinsic(typer: Callable[..., Any]) -> Callable[..., Any]:
    compiled: Callable[..., Any] = _numba.intrinsic(typer)
    return compiled


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), _VECTOR.as_pointer())


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, LANES), order))


@_intrinsic
def load(_: Any, array: Any, at: Any) -> Any:
    """The floats from `at` on, counted through the array as if it were flat."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _lanes(array, types.int64), emit


@_intrinsic
def store(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.int64, _lanes), emit


@_intrinsic
def spread(_: Any, number: Any) -> Any:
    """The number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_ZEROS, arguments[0], _INDEX(0))
        return _shuffled(builder, first, [0] * LANES)

    return _lanes(types.float32), emit


def _gate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", arguments[0], _ZEROS), arguments[-1], _ZEROS)


@_intrinsic
def positive(_: Any, lanes: Any) -> Any:
    """Zero in place of each negative number."""
    return _lanes(_lanes), _gate


@_intrinsic
def where_positive(_: Any, gates: Any, lanes: Any) -> Any:
    """The lanes whose gate is positive, and zero in place of the others."""
    return _lanes(_lanes, _lanes), _gate


@_intrinsic
def total(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums = arguments[0]
        for half in (8, 4, 2, 1):
            sums = builder.fadd(sums, _shuffled(builder, sums, [at ^ half for at in range(LANES)]))
        return builder.extract_element(sums, _INDEX(0))

    return types.float32(_lanes), emit


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    @_numba.type_callable(operation)  # type: ignore[untyped-decorator]
    def typer(_: Any) -> Any:
        return lambda left, right: _lanes if left == right == _lanes else None

    _numba.lower_builtin(operation, _Lanes, _Lanes)(
        lambda context, builder, signature, arguments: getattr(builder, instruction)(*arguments)
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")

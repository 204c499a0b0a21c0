"""The one way out of torch: a module as an ONNX file, and its weights as int8."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

SMALLEST_QUANTIZED = 10_000
# Seven bits, since processors without VNNI overflow on sums of eight-bit products.
WEIGHT_RANGE = 63


def export(module: nn.Module, inputs: Mapping[str, Tensor], path: Path, free_axes: int = 2) -> None:
    """Writes a module as ONNX. The first `free_axes` axes of every input may have any size."""
    axes = {
        name: {axis: f"{name}_{axis}" for axis in range(min(free_axes, tensor.dim()))}
        for name, tensor in inputs.items()
    }
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=20,
            dynamo=False,
            do_constant_folding=False,  # keeps every weight under its own name, for `restore`
        )


def quantize(module: nn.Module) -> None:
    """Replaces, in place, the large linear and embedding layers by int8 ones."""
    for parent in list(module.modules()):
        for name, layer in parent.named_children():
            replacement = {nn.Linear: Int8Linear, nn.Embedding: Int8Embedding}.get(type(layer))
            if replacement and layer.weight.numel() >= SMALLEST_QUANTIZED:
                setattr(parent, name, replacement(layer))


def restore(module: nn.Module, path: Path) -> None:
    """Loads an export's weights back into the float module that it was made from."""
    graph = onnx.load(path).graph
    saved = {w.name: torch.tensor(onnx.numpy_helper.to_array(w)) for w in graph.initializer}
    # The exporter stores equal weights once.
    copies = [node for node in graph.node if node.op_type == "Identity" and node.input[0] in saved]
    saved |= {node.output[0]: saved[node.input[0]] for node in copies}
    for name, _ in module.named_modules():
        if (scale := saved.get(f"{name}.scale")) is not None:
            weight = saved[f"{name}.int8"] * scale
            saved[f"{name}.weight"] = weight.T if scale.dim() == 1 else weight
    module.load_state_dict(saved, strict=False)


class Int8Embedding(nn.Module):
    def __init__(self, layer: nn.Embedding) -> None:
        super().__init__()
        scale = layer.weight.detach().abs().amax(1, keepdim=True).clamp(min=1e-9) / 127
        self.register_buffer("int8", (layer.weight.detach() / scale).round().to(torch.int8))
        self.register_buffer("scale", scale)

    def forward(self, ids: Tensor) -> Tensor:
        return self.int8[ids].float() * self.scale[ids]


class Int8Linear(nn.Module):
    """Scales each token by itself, so that no text's result depends on the rest of its batch."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        weight = layer.weight.detach().T
        scale = weight.abs().amax(0).clamp(min=1e-9) / WEIGHT_RANGE
        self.register_buffer("int8", (weight / scale).round().to(torch.int8).contiguous())
        self.register_buffer("scale", scale)
        self.bias = layer.bias

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.reshape(-1, int(self.int8.shape[0]))
        row_scale = rows.abs().amax(1).clamp(min=1e-9) / 127
        product = _Int8Product.apply(rows, row_scale, self.int8, self.scale)
        product = product.reshape(*inputs.shape[:-1], -1)
        return product if self.bias is None else product + self.bias


class _Int8Product(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, rows: Tensor, row_scale: Tensor, weight: Tensor, scale: Tensor) -> Tensor:
        return rows @ (weight * scale)

    @staticmethod
    def symbolic(graph: Any, rows: Any, row_scale: Any, weight: Any, scale: Any) -> Any:
        middle = torch.tensor([128], dtype=torch.uint8)
        middles = graph.op("ConstantOfShape", graph.op("Shape", row_scale), value_t=middle)
        quantized = graph.op("QuantizeLinear", rows, row_scale, middles, axis_i=0)
        column = graph.op("Unsqueeze", row_scale, graph.op("Constant", value_t=torch.tensor([1])))
        zero = graph.op("Constant", value_t=middle[0])
        product = graph.op(
            "com.microsoft::MatMulIntegerToFloat", quantized, weight, column, scale, zero
        )
        return product.setType(rows.type().with_sizes([None, weight.type().sizes()[1]]))

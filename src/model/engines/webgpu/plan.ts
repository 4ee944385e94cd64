import { sizeOf } from '../../weights/tensor.ts';
import { paddedTokens } from './batch.ts';
import { BufferPool } from './buffer-pool.ts';
import type { Device } from './device.ts';
import { widthOf, type BatchSize, type GpuTensor, type Graph, type Step } from './graph.ts';
import { remember } from '../../../remember.ts';

export const WORD_BYTES = 4;

/** A graph with its pipelines compiled and its buffers bound, ready to replay on any batch that fits. */
export interface Plan {
  inputs: GPUBufferBinding[];
  dispatches: { pipeline: GPUComputePipeline; bindings: GPUBindGroup; workgroups: Step['workgroups'] }[];
  outputs: (GPUBufferBinding & { bytes: (batch: BatchSize) => number })[];
  /** The size of the outputs of the largest batch. */
  outputBytes: number;
}

/** A plan's dispatches for one sequence of so many padded tokens, encoded ahead. Each can be submitted once. */
export type Spares = Map<number, GPUCommandBuffer>;

/**
 * Records and replays the plans of one device. All plans share their working buffers, and runs may still overlap:
 * the queue keeps their order, and each run copies its outputs to a read-back buffer of its own.
 */
export class Planner {
  private readonly working: BufferPool;
  private readonly readBacks: BufferPool;
  private readonly readBacksInUse = new Set<GPUBuffer>();

  constructor(private readonly device: Device) {
    this.working = new BufferPool(device, 'storage');
    this.readBacks = new BufferPool(device, 'readBack');
  }

  /** A plan for each graph. They hand on tensors in working buffers, so no other plan may run between them. */
  async record(graphs: Graph[]): Promise<Plan[]> {
    const { device } = this;
    const limit = device.raw.limits.maxStorageBufferBindingSize;
    if (
      graphs.some(({ steps }) =>
        steps.some(({ outputs }) => outputs.some((output) => bytesOf(output) > limit)),
      )
    ) {
      throw new Error(`This batch needs a GPU buffer of over ${limit / 2 ** 20} MiB. Use smaller batches.`);
    }
    const pipelines = await Promise.all(
      graphs.map(({ steps }) => Promise.all(steps.map(({ kernel }) => device.pipeline(kernel)))),
    );
    return device.checked(() => {
      const bufferOf = this.assignBuffers(graphs);
      const bindingOf = (tensor: GpuTensor): GPUBufferBinding => ({
        buffer: bufferOf(tensor),
        ...tensor.range,
      });
      return graphs.map((graph, i) => this.bind(graph, pipelines[i], bindingOf));
    });
  }

  /** One submit and one read-back. `inputs` are the values of the graph's. `spares` are used and renewed. */
  replay(plan: Plan, inputs: ArrayBufferView[], size: BatchSize, spares?: Spares): Promise<Float32Array[]> {
    const { device } = this;
    return device.checked(async () => {
      plan.inputs.forEach(({ buffer, offset = 0 }, i) =>
        device.raw.queue.writeBuffer(buffer, offset, inputs[i]),
      );

      const padded = { ...size, tokens: paddedTokens(size.tokens) };
      const work = spares?.get(padded.tokens) ?? this.encode(plan, size);

      const encoder = device.raw.createCommandEncoder();
      const readBack = this.readBacks.take(plan.outputBytes, this.readBacksInUse);
      let end = 0;
      const ranges = plan.outputs.map(({ buffer, offset = 0, bytes }) => {
        const start = end;
        end += bytes(size);
        encoder.copyBufferToBuffer(buffer, offset, readBack, start, end - start);
        return [start, end];
      });
      device.raw.queue.submit([work, encoder.finish()]);

      const outputs = device
        .read(readBack, end, (bytes) => ranges.map((range) => new Float32Array(bytes.slice(...range))))
        .finally(() => this.readBacksInUse.delete(readBack));
      // Encoding adds much to a large GPU's time for one sentence, so the next one's is done while it works.
      spares?.set(padded.tokens, this.encode(plan, padded));
      return outputs;
    });
  }

  private encode({ dispatches }: Plan, size: BatchSize): GPUCommandBuffer {
    const encoder = this.device.raw.createCommandEncoder();
    const pass = encoder.beginComputePass();
    for (const { pipeline, bindings, workgroups } of dispatches) {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.dispatchWorkgroups(...workgroups(size));
    }
    pass.end();
    return encoder.finish();
  }

  private bind(
    graph: Graph,
    pipelines: GPUComputePipeline[],
    bindingOf: (tensor: GpuTensor) => GPUBufferBinding,
  ): Plan {
    return {
      inputs: graph.inputs.map(bindingOf),
      dispatches: graph.steps.map(({ inputs, outputs, workgroups }, i) => ({
        pipeline: pipelines[i],
        bindings: this.device.raw.createBindGroup({
          layout: pipelines[i].getBindGroupLayout(0),
          entries: [...inputs, ...outputs].map((tensor, binding) => ({
            binding,
            resource: bindingOf(tensor),
          })),
        }),
        workgroups,
      })),
      outputs: graph.outputs.map((output) => ({
        ...bindingOf(output),
        bytes: ({ tokens }) => (output.buffer ? bytesOf(output) : tokens * widthOf(output) * WORD_BYTES),
      })),
      outputBytes: graph.outputs.reduce((bytes, output) => bytes + bytesOf(output), 0),
    };
  }

  /** Gives each tensor a buffer from its first step to its last, so that a deep network needs only a few. */
  private assignBuffers(graphs: Graph[]): (tensor: GpuTensor) => GPUBuffer {
    const assigned = new Map<GpuTensor, GPUBuffer>();
    const taken = new Set<GPUBuffer>();
    const bufferOf = (tensor: GpuTensor): GPUBuffer => {
      if (tensor.uniform) return this.device.uniform(tensor.uniform);
      return tensor.buffer ?? remember(assigned, tensor, () => this.working.take(bytesOf(tensor), taken));
    };

    const steps = graphs.flatMap((graph) => graph.steps);
    const tensorsOf = ({ inputs, outputs }: Step): GpuTensor[] => [...inputs, ...outputs];
    const lastUse = new Map(
      steps.flatMap((step) => tensorsOf(step).map((tensor) => [tensor, step] as const)),
    );
    graphs.forEach(({ outputs }) => outputs.forEach((output) => lastUse.delete(output)));

    for (const graph of graphs) {
      graph.inputs.forEach(bufferOf);
      for (const step of graph.steps) {
        step.outputs.forEach(bufferOf);
        for (const tensor of tensorsOf(step))
          if (lastUse.get(tensor) === step) taken.delete(bufferOf(tensor));
      }
    }
    return bufferOf;
  }
}

function bytesOf({ shape, scales }: GpuTensor): number {
  return sizeOf(shape) * (scales ? 1 : WORD_BYTES);
}

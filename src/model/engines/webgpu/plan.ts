import type { Batch } from '../../ops.ts';
import { sizeOf } from '../../weights/tensor.ts';
import { encodeBatch } from './batch.ts';
import { BufferPool } from './buffer-pool.ts';
import type { Device } from './device.ts';
import type { GpuTensor, Graph, Step } from './graph.ts';
import { remember } from '../../../remember.ts';

const WORD_BYTES = 4;

/** A graph with its pipelines compiled and its buffers bound, ready to replay on any batch that fits. */
export interface Plan {
  batch: GPUBuffer;
  starts: GPUBuffer;
  dispatches: { pipeline: GPUComputePipeline; bindings: GPUBindGroup; workgroups: Step['workgroups'] }[];
  outputs: { buffer: GPUBuffer; width: number }[];
  /** The size of the outputs of the largest batch. */
  outputBytes: number;
}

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

  async record(graph: Graph): Promise<Plan> {
    const { device } = this;
    const limit = device.raw.limits.maxStorageBufferBindingSize;
    if (graph.steps.some(({ output }) => bytesOf(output) > limit)) {
      throw new Error(`This batch needs a GPU buffer of over ${limit / 2 ** 20} MiB. Use smaller batches.`);
    }
    const pipelines = await Promise.all(
      graph.steps.map(({ kernel }) => device.pipeline(kernel.name, kernel.code)),
    );
    return device.checked(() => {
      const bufferOf = this.assignBuffers(graph);
      return {
        batch: bufferOf(graph.batch),
        starts: bufferOf(graph.starts),
        dispatches: graph.steps.map(({ inputs, output, workgroups }, i) => ({
          pipeline: pipelines[i],
          bindings: device.raw.createBindGroup({
            layout: pipelines[i].getBindGroupLayout(0),
            entries: [...inputs, output].map((tensor, binding) => ({
              binding,
              resource: { buffer: bufferOf(tensor) },
            })),
          }),
          workgroups,
        })),
        outputs: graph.outputs.map((output) => ({ buffer: bufferOf(output), width: output.shape[1] })),
        outputBytes: graph.outputs.reduce((bytes, output) => bytes + bytesOf(output), 0),
      };
    });
  }

  /** One submit and one read-back. */
  replay(plan: Plan, batch: Batch): Promise<Float32Array[]> {
    const { device } = this;
    const size = { tokens: batch.ids.length, sequences: batch.starts.length - 1 };
    return device.checked(async () => {
      device.raw.queue.writeBuffer(plan.batch, 0, encodeBatch(batch));
      device.raw.queue.writeBuffer(plan.starts, 0, batch.starts);

      const encoder = device.raw.createCommandEncoder();
      const pass = encoder.beginComputePass();
      for (const { pipeline, bindings, workgroups } of plan.dispatches) {
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, bindings);
        pass.dispatchWorkgroups(...workgroups(size));
      }
      pass.end();

      const readBack = this.readBacks.take(plan.outputBytes, this.readBacksInUse);
      let end = 0;
      const ranges = plan.outputs.map(({ buffer, width }) => {
        const start = end;
        end += size.tokens * width * WORD_BYTES;
        encoder.copyBufferToBuffer(buffer, 0, readBack, start, end - start);
        return [start, end];
      });
      device.raw.queue.submit([encoder.finish()]);

      return device
        .read(readBack, end, (bytes) => ranges.map((range) => new Float32Array(bytes.slice(...range))))
        .finally(() => this.readBacksInUse.delete(readBack));
    });
  }

  /** Gives each tensor a buffer from its first step to its last, so that a deep network needs only a few. */
  private assignBuffers({ batch, starts, steps, outputs }: Graph): (tensor: GpuTensor) => GPUBuffer {
    const assigned = new Map<GpuTensor, GPUBuffer>();
    const taken = new Set<GPUBuffer>();
    const bufferOf = (tensor: GpuTensor): GPUBuffer => {
      if (tensor.uniform) return this.device.uniform(tensor.uniform);
      return tensor.buffer ?? remember(assigned, tensor, () => this.working.take(bytesOf(tensor), taken));
    };

    const lastReader = new Map(steps.flatMap((step) => step.inputs.map((input) => [input, step] as const)));
    outputs.forEach((output) => lastReader.delete(output));

    [batch, starts].forEach(bufferOf);
    for (const step of steps) {
      bufferOf(step.output);
      for (const input of step.inputs) if (lastReader.get(input) === step) taken.delete(bufferOf(input));
    }
    return bufferOf;
  }
}

function bytesOf({ shape }: GpuTensor): number {
  return sizeOf(shape) * WORD_BYTES;
}

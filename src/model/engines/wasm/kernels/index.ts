// Every kernel begins with `from` and `to`: the units of its work (rows, sequences, tiles) that this call does.
// Units never write to the same place, so threads need no locks and results do not depend on their number.
// Matrices are row-major. Kernels use no heap and no static data: the host owns the whole memory.
export { adam, rowSquares } from './adam';
export { additiveAttention, additiveAttentionBackward } from './additive-attention';
export { attention } from './attention';
export { matmulBytes, roundToBytes } from './byte-matmul';
export { embedBackward, embedFloat, embedInt8 } from './embed';
export { lstm, lstmBackward } from './lstm';
export { matmulFloat, matmulInt8 } from './matmul';
export { packPanels } from './panels';
export { recurrentAttention, recurrentAttentionBackward } from './recurrent-attention';
export { addNorm, addScaled, copyColumns, dropout, transpose } from './rows';
export { roundTo16, roundTo8 } from './rounding';
export { setScratch } from './scratch';
export { sumTaps, sumTapsBackward } from './taps';

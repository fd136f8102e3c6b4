export { StreamingContext } from './context'
export { DStream, type MapWithStateDStream } from './dstream'
export { type Duration, Milliseconds, Minutes, Seconds } from './duration'
export { StateSpec } from './state'

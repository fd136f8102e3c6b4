import { message } from '../../model/text/message'
import { errorOf } from '../errors'
import type { Site } from '../compiler/compiled'
import { VIEWS } from './contents'
import type { Remade } from './factories'
import {
  ABSENT,
  type ClosureDetail,
  CONSTANTS,
  type Graph,
  Kind,
  type Lock,
  type Node,
  type Realm,
  type Ref,
} from './graph'
import { leftBehind } from './obstacles'
import type { Name } from './names'
import { bind, type Box, type Callable, type MemberOrigin } from './origin'
import { outlineOf } from './outline'
import type { Field } from './private-names'
import type { Handle } from './runtime'
import { Transient } from './transient'
import type { ViewDetail } from './views'

/** A function that was made again, with its captures by slot. A boxed one is its `Box`. */
export interface ReceivedClosure {
  site: Site
  captures: unknown[]
}

/** Turns a graph into fresh values. Each is made empty when first met and filled later, which is what allows cycles. */
export class Decoder {
  readonly closures: ReceivedClosure[] = []
  private values: unknown[] = []
  private readonly unfilled: number[] = []
  private readonly remade: Remade[] = []
  private readonly boxes: Box[] = []
  private readonly locks: Map<number, Lock> | undefined

  constructor(
    private readonly realm: Realm,
    private readonly graph: Graph,
    /** Given only for an attempt's own closures. */
    private readonly resolve?: (handle: Handle) => object,
  ) {
    if (graph.locks.length > 0) this.locks = new Map(graph.locks)
  }

  /** See `Constants.resolve` for a `template`. */
  decode(template = false): unknown[] {
    this.values = new Array(this.graph.nodes.length)
    this.begin(template)
    const roots = this.graph.roots.map((ref) => this.value(ref))
    this.complete()
    return roots
  }

  /** Makes each root when it is first read, since one task of a wide union runs few of its stage's functions. */
  decodeOnDemand(onDecoded: () => void): unknown[] {
    this.begin(false)
    return new Proxy(this.graph.roots, {
      get: (refs, key) => {
        if (typeof key === 'symbol' || !/^\d+$/.test(key)) return Reflect.get(refs, key)
        const root = this.value(refs[Number(key)])
        this.complete()
        onDecoded()
        return root
      },
    })
  }

  private begin(template: boolean): void {
    const { graph, realm } = this
    if (graph.constants.length > 0)
      for (const [index, own] of realm.constants.resolve(graph, template)) this.values[index] = own
    // First, as `resolve` may itself decode and use a class that we are about to bind.
    if (this.resolve) for (const index of outlineOf(realm, graph).handles) this.value([index])
  }

  private complete(): void {
    for (const index of this.unfilled) this.fill(index)
    for (const index of this.locks ? this.unfilled : []) {
      const [lock, value] = [this.locks!.get(index), this.values[index] as object]
      // A thread's one copy of a class takes each attempt's static fields.
      if (lock && typeof value !== 'function') (Object[lock] as (value: object) => void)(value)
    }
    this.unfilled.length = 0
  }

  private value(ref: Ref): unknown {
    if (typeof ref !== 'object' || ref === null) return ref
    const [index] = ref
    if (index < 0) return CONSTANTS[-1 - index]
    return (this.values[index] ??= this.create(index))
  }

  private create(index: number): unknown {
    const node = this.graph.nodes[index]
    const [kind, detail, parts, properties, prototype] = node
    if (kind === Kind.Closure) return this.closure(index, detail as ClosureDetail, parts)
    if (properties) this.unfilled.push(index)
    if (prototype === undefined) return this.empty(node)
    const parent = this.value(prototype) as object | null
    return kind === Kind.Object ? Object.create(parent) : Object.setPrototypeOf(this.empty(node), parent)
  }

  private empty([kind, detail, parts]: Node): unknown {
    switch (kind) {
      case Kind.Object:
        return {}
      case Kind.Array:
        return []
      case Kind.Map:
        return new Map()
      case Kind.Set:
        return new Set()
      case Kind.Date:
        return new Date(this.value(parts[0]) as number)
      case Kind.RegExp:
        return Object.assign(new RegExp(parts[0] as string, parts[1] as string), { lastIndex: this.value(parts[2]) })
      case Kind.Error:
        return new Error()
      case Kind.Url:
        return new URL(detail as string)
      case Kind.Boxed:
        return Object(this.value(parts[0]))
      case Kind.ArrayBuffer:
        return new Uint8Array(this.graph.blobs[detail as number]).buffer
      case Kind.View: {
        const buffer = this.value(parts[0]) as ArrayBuffer
        const [name, offset, bytes] = detail as ViewDetail
        if (name === 'Buffer') return Buffer.from(buffer, offset, bytes)
        const type = VIEWS[name as keyof typeof VIEWS]
        return Reflect.construct(type, [
          buffer,
          offset,
          'BYTES_PER_ELEMENT' in type ? bytes / type.BYTES_PER_ELEMENT : bytes,
        ])
      }
      case Kind.BigInt:
        return BigInt(detail as string)
      case Kind.Symbol:
        return typeof detail === 'number' ? this.realm.stamps.topLevelSymbols[detail] : Symbol.for(detail as string)
      case Kind.Named:
        return this.realm.names.find(detail as Name)
      case Kind.TopLevel:
        return this.topLevel(...(detail as [number, number]))
      case Kind.Member: {
        const descriptor = Object.getOwnPropertyDescriptor(this.value(parts[0]), this.value(parts[1]) as PropertyKey)
        return descriptor?.[detail as MemberOrigin['kind']]
      }
      case Kind.Bound:
        return bind(
          this.value(parts[0]) as Callable,
          parts.slice(1).map((part) => this.value(part)),
        )
      case Kind.Prototype:
        return (this.value(parts[0]) as Callable).prototype
      case Kind.Transient:
        return new Transient(this.value(parts[0]) as Callable)
      case Kind.LeftBehind:
        return leftBehind(detail as string)
      case Kind.PrivateName:
        return this.realm.modules.privateName(detail as [number, number])
      case Kind.Handle:
        return this.resolve!(detail as Handle)
    }
  }

  private topLevel(id: number, ordinal: number): object {
    const value = this.realm.stamps.topLevel.get(id)?.[ordinal]
    if (value) return value
    const { module, line } = this.realm.program.sites[id]
    const place = `${this.realm.program.modules[module].file}:${line}`
    throw errorOf(Error, message('api.topLevelDiffers', { place }))
  }

  private closure(index: number, { site: id, name, classId }: ClosureDetail, parts: Ref[]): Callable {
    const { classes, factories, program } = this.realm
    const current = classId !== undefined && !this.resolve && classes.current(classId)
    if (current) return current

    const { captures } = program.sites[id]
    const unset: number[] = []
    // A class's computed keys need their values as it is made.
    const early = captures.map(({ boxed }, slot) => {
      const part = parts[slot]
      const plain = !Array.isArray(part) || part[0] < 0 || (classId !== undefined && !this.mayLeadBack(part[0]))
      const value = plain ? this.value(part) : undefined
      if (value === ABSENT) unset.push(slot)
      return boxed ? { v: value } : value
    })
    const make = (): Remade => factories.get(id, unset)(early, this.value(parts[captures.length]) ?? null)
    const remade = classId === undefined ? make() : classes.claim(classId, unset.join(), make)
    const [, value] = remade
    if (value.name !== name && typeof value.name === 'string') Object.defineProperty(value, 'name', { value: name })
    this.remade[index] = remade
    this.unfilled.push(index)
    return value
  }

  private mayLeadBack(index: number): boolean {
    const [kind] = this.graph.nodes[index]
    return kind !== Kind.Symbol && kind !== Kind.Named
  }

  private fill(index: number): void {
    const [kind, detail, parts, properties] = this.graph.nodes[index]
    const target = this.values[index] as object
    if (kind === Kind.Array) {
      const array = target as unknown[]
      for (let i = 0; i < parts.length; i++) array[i] = this.value(parts[i])
      if (parts.length === 0) array.length = detail as number
    } else if (kind === Kind.Map) {
      for (let i = 0; i < parts.length; i += 2)
        Map.prototype.set.call(target, this.value(parts[i]), this.value(parts[i + 1]))
    } else if (kind === Kind.Set) {
      for (const part of parts) Set.prototype.add.call(target, this.value(part))
    } else if (kind === Kind.Error) {
      this.define(target, parts, false)
    } else if (kind === Kind.Closure) {
      this.fillClosure(this.remade[index], detail as ClosureDetail, parts)
    }
    this.define(target, properties!, true)
  }

  private fillClosure([bind, value]: Remade, detail: ClosureDetail, parts: Ref[]): void {
    const site = this.realm.program.sites[detail.site]
    const captures = site.captures.map((_, slot) => {
      const captured = this.value(parts[slot])
      return slot in detail.boxes ? (this.boxes[detail.boxes[slot]] ??= { v: captured }) : captured
    })
    bind(captures)
    this.closures.push({ site, captures })
    const prototype = this.value(parts[captures.length + 1])
    if (prototype) value.prototype = prototype
    if (parts.length > captures.length + 2) this.define(value.prototype, parts.slice(captures.length + 2), true)
  }

  private define(target: object, properties: Ref[], enumerable: boolean): void {
    for (let i = 0; i < properties.length; i += 2) {
      const key = this.value(properties[i]) as Field
      const ref = properties[i + 1]
      const node = Array.isArray(ref) && ref[0] >= 0 ? this.graph.nodes[ref[0]] : undefined
      if (typeof key === 'object') {
        key.put(target, this.value(ref))
      } else if (node?.[0] === Kind.Described) {
        const parts = node[2].map((part) => this.value(part) as Callable)
        const held = parts.length === 1 ? { value: parts[0] } : { get: parts[0], set: parts[1] }
        Object.defineProperty(target, key, {
          ...held,
          ...(node[1] as PropertyDescriptor),
          ...(typeof target === 'function' && { configurable: true }),
        })
      } else if (key in target || !enumerable) {
        // Assigning would run a setter, such as that of `__proto__`.
        Reflect.defineProperty(target, key, { value: this.value(ref), enumerable, writable: true, configurable: true })
      } else {
        ;(target as Record<PropertyKey, unknown>)[key] = this.value(ref)
      }
    }
  }
}

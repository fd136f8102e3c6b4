import type { AnyNode } from 'acorn'
import { isTarget } from './effects'
import { childrenOf, keyOf, nameOf } from './syntax'

const ADDERS = /^(assign|defineProperty|defineProperties)$/

/** Whether any of this code could put a named property on an array, or a hidden one on an object. */
export function addsProperties(node: AnyNode, parent = node, grandparent?: AnyNode): boolean {
  if (node.type === 'MemberExpression' && isTarget(node, parent, grandparent) && mayBeNew(node, parent)) return true
  if (node.type === 'MemberExpression' && nameOf(node.object) === 'Reflect') return true
  if (ADDERS.test(keyOf(node) ?? '')) return true
  return childrenOf(node).some((child) => addsProperties(child, node, parent))
}

/** Arithmetic such as `+=` needs a property that is already there. */
function mayBeNew(target: Extract<AnyNode, { type: 'MemberExpression' }>, parent: AnyNode): boolean {
  if (target.object.type === 'ThisExpression' || /^(\d+|length)$/.test(keyOf(target) ?? '')) return false
  return !('operator' in parent) || /^(\|\||\?\?)?=$/.test(parent.operator)
}

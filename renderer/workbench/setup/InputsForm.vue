<script setup lang="ts">
import { File, Folder, X } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { message } from '../../../engine/model/text/message'
import { t } from '../../../engine/model/text/say'
import type { Experiment } from '../../../engine/model/experiment/experiment'
import NamedText from '../../viewer/parts/NamedText.vue'
import { host } from '../bridge'
import IconButton from '../parts/IconButton.vue'
import { useDocuments } from '../stores/documents'
import { useSelection } from '../stores/selection'
import { inputFields } from './input-fields'

const props = defineProps<{ experiment: Experiment }>()
const documents = useDocuments()
const selection = useSelection()

const fields = computed(() => inputFields(props.experiment, selection.lesson))
const newName = ref('')

function set(name: string, value: string | undefined): Promise<void> {
  const { [name]: _old, ...others } = props.experiment.inputs
  return documents.edit({ inputs: value === undefined ? others : { ...props.experiment.inputs, [name]: value } })
}

function setFromControl(name: string, { target }: Event): Promise<void> {
  // A box that was added by hand is there only while it has a value, and must not vanish under the cursor.
  const stays = inputFields({ ...props.experiment, inputs: {} }, selection.lesson).some((field) => field.name === name)
  return set(name, (target as HTMLInputElement).value || (stays ? undefined : ''))
}

async function choose(name: string, kind: 'file' | 'folder'): Promise<void> {
  const path = await host.chooseInput(kind)
  if (path) await set(name, path)
}

async function add(): Promise<void> {
  const name = newName.value.trim()
  newName.value = ''
  if (name && !Object.hasOwn(props.experiment.inputs, name)) await set(name, '')
}
</script>

<template>
  <div class="flow">
    <p v-if="fields.length === 0" class="muted">
      <NamedText :text="message('window.inputs.empty')" />
    </p>
    <div v-else class="fields">
      <template v-for="({ name, label, kind, help, choices }, index) in fields" :key="name">
        <label :for="`input-${index}`" class="one-line" :title="label">{{ label }}</label>
        <div class="row input" :title="[experiment.inputs[name], help].filter(Boolean).join('\n')">
          <select
            v-if="choices"
            :id="`input-${index}`"
            class="field grow"
            :value="experiment.inputs[name] || choices[0].value"
            @change="setFromControl(name, $event)"
          >
            <option v-for="choice in choices" :key="choice.value" :value="choice.value">{{ choice.label }}</option>
            <option v-if="experiment.inputs[name] && !choices.some(({ value }) => value === experiment.inputs[name])">
              {{ experiment.inputs[name] }}
            </option>
          </select>
          <template v-else>
            <div class="box grow">
              <input
                :id="`input-${index}`"
                class="field"
                :value="experiment.inputs[name]"
                :placeholder="help"
                @input="setFromControl(name, $event)"
              />
              <span v-if="kind === 'file' && experiment.inputs[name]" class="path-end one-line" aria-hidden="true">
                <bdi>{{ experiment.inputs[name] }}</bdi>
              </span>
            </div>
            <IconButton
              v-if="name in experiment.inputs"
              :label="t('window.inputs.clear', { label })"
              :icon="X"
              @click="set(name, undefined)"
            />
            <NButton
              v-if="kind === 'file'"
              size="small"
              :aria-label="t('window.inputs.choose', { label })"
              @click="choose(name, 'file')"
              >{{ t('window.inputs.browse') }}</NButton
            >
            <IconButton
              v-else-if="!help"
              :label="t('window.inputs.chooseFile', { label })"
              :icon="File"
              @click="choose(name, 'file')"
            />
            <IconButton
              v-if="!help"
              :label="t('window.inputs.chooseFolder', { label })"
              :icon="Folder"
              @click="choose(name, 'folder')"
            />
          </template>
        </div>
      </template>
    </div>
    <form v-if="!selection.draft?.lessonId" class="row" @submit.prevent="add">
      <input
        v-model="newName"
        class="field grow"
        :aria-label="t('window.inputs.newName')"
        :placeholder="t('window.inputs.newName')"
      />
      <NButton size="small" attr-type="submit" :disabled="!newName.trim()">{{ t('window.add') }}</NButton>
    </form>
  </div>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: fit-content(130px) minmax(0, 1fr);
  gap: 8px 10px;
  align-items: center;
}

.input {
  gap: 4px;
}

input {
  text-overflow: ellipsis;
}

.box {
  position: relative;
}

.box input {
  width: 100%;
}

/* An input shows the start of a long path, and the file's name is at the end. */
.path-end {
  position: absolute;
  inset: 2px 9px;
  background: var(--surface);
  line-height: 24px;
  text-align: left;
  direction: rtl;
  pointer-events: none;
}

input:focus + .path-end {
  display: none;
}
</style>

<script setup>
import { state } from './ballot.js';
</script>

<template>
  <nav>
    <RouterLink to="/">Poll</RouterLink>
    <RouterLink v-if="state.isChair" to="/chair">Chair</RouterLink>
  </nav>
  <RouterView v-if="state.ready" v-slot="{ Component }">
    <Transition mode="out-in"><component :is="Component" /></Transition>
  </RouterView>
</template>

<style>
.v-enter-active,
.v-leave-active {
  transition: opacity 0.4s;
}
.v-enter-from,
.v-leave-to {
  opacity: 0;
}
</style>

// Each expected error shows that a type is there, and has not become `any`.
import { createHost } from "discourse-docent";
import QuickChat from "discourse-docent/components/quick-chat";
import { createDocent } from "discourse-docent/server";
import { fakeDocent, FakeServer } from "discourse-docent/test-support";

const docent = fakeDocent(new FakeServer());

// @ts-expect-error An id is a number.
createHost({ memberId: "2" });
// @ts-expect-error The setting is a boolean.
void createDocent({ settings: { paused: "yes" } });

<template>
  {{! @glint-expect-error: @docent is required }}
  <QuickChat />
  <QuickChat @docent={{docent}}>
    {{! @glint-expect-error: an exchange has no such field }}
    <:actions as |exchange|>{{exchange.author}}</:actions>
  </QuickChat>
</template>

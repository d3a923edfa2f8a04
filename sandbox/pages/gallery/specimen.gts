import type { TOC } from "@ember/component/template-only";

interface Signature {
  Element: HTMLElement;
  Args: { component: string; state?: string };
  Blocks: { default: [] };
}

const Specimen: TOC<Signature> = <template>
  <figure class="gallery__specimen" ...attributes>
    <figcaption class="gallery__caption"><code>{{@component}}</code> {{@state}}</figcaption>
    <div class="gallery__stage">{{yield}}</div>
  </figure>
</template>;

export default Specimen;

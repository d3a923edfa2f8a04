FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm run build && npm pack --pack-destination /tmp
RUN npm install --global --prefix /opt/docent /tmp/discourse-docent-*.tgz

FROM node:22-slim
COPY --from=build /opt/docent /opt/docent
ENV PATH=/opt/docent/bin:$PATH DOCENT_HOST=0.0.0.0

# docent.env and the data folder.
RUN install --directory --owner node --group node --mode 700 /var/lib/docent
VOLUME /var/lib/docent
WORKDIR /var/lib/docent
USER node

EXPOSE 4280
HEALTHCHECK CMD ["node", "--eval", "fetch('http://127.0.0.1:4280/ready').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["docent"]
CMD ["serve"]

FROM rust:1-trixie AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/src/target \
    cargo install --locked --path . --root /out && mkdir /out/data

# The C library and the root certificates, and no shell.
FROM gcr.io/distroless/cc-debian13:nonroot
COPY --from=build /out/bin/seatline /usr/local/bin/seatline
COPY --from=build --chown=nonroot:nonroot /out/data /data
ENV SEATLINE_DATA=/data SEATLINE_LISTEN=0.0.0.0:8080
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/seatline"]
CMD ["serve"]

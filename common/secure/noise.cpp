#include "common/secure/noise.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <sodium.h>

#include "common/assert.hpp"

namespace patina::noise {

enum class Handshake::Token : std::uint8_t { e, s, ee, es, se };

namespace {

// Exactly as long as a hash, so it is the first one as it stands.
constexpr std::string_view protocol_name = "Noise_XX_25519_ChaChaPoly_SHA256";
static_assert(protocol_name.size() == sizeof(KeyBytes));

using Nonce = std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

std::string_view text_of(const KeyBytes& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

unsigned char* extend(std::string& out, std::size_t count) {
  out.resize(out.size() + count);
  return reinterpret_cast<unsigned char*>(out.data() + out.size() - count);
}

Nonce nonce_of(std::uint64_t counter) {
  Nonce nonce{};
  for (std::size_t at = 4; at < nonce.size(); ++at, counter >>= 8U) {
    nonce[at] = static_cast<unsigned char>(counter);
  }
  return nonce;
}

KeyBytes hmac(const KeyBytes& key, std::string_view data) {
  KeyBytes result;
  crypto_auth_hmacsha256(result.data(), bytes_of(data), data.size(), key.data());
  return result;
}

std::pair<KeyBytes, KeyBytes> hkdf(const KeyBytes& chaining_key, std::string_view input) {
  const KeyBytes temporary = hmac(chaining_key, input);
  const KeyBytes first = hmac(temporary, "\x01");
  return {first, hmac(temporary, std::string(text_of(first)) + '\x02')};
}

template <class Token>
std::vector<Token> pattern(std::size_t message) {
  PATINA_ASSERT(message < 3);
  if (message == 0) return {Token::e};
  if (message == 1) return {Token::e, Token::ee, Token::s, Token::es};
  return {Token::s, Token::se};
}

}  // namespace

void encrypt(const KeyBytes& key, std::uint64_t nonce, std::string_view associated,
             std::string_view plain, std::string& out) {
  crypto_aead_chacha20poly1305_ietf_encrypt(
      extend(out, plain.size() + tag_bytes), nullptr, bytes_of(plain), plain.size(),
      bytes_of(associated), associated.size(), nullptr, nonce_of(nonce).data(), key.data());
}

bool decrypt(const KeyBytes& key, std::uint64_t nonce, std::string_view associated,
             std::string_view cipher, std::string& out) {
  return cipher.size() >= tag_bytes &&
         crypto_aead_chacha20poly1305_ietf_decrypt(extend(out, cipher.size() - tag_bytes), nullptr,
                                                   nullptr, bytes_of(cipher), cipher.size(),
                                                   bytes_of(associated), associated.size(),
                                                   nonce_of(nonce).data(), key.data()) == 0;
}

Handshake::Handshake(Role role, const KeyPair& own, const KeyPair& ephemeral,
                     std::string_view prologue)
    : role_(role), static_(own), ephemeral_(ephemeral) {
  start_sodium();
  std::ranges::copy(protocol_name, hash_.begin());
  chaining_key_ = hash_;
  mix_hash(prologue);
}

Result<std::string> Handshake::write(std::string_view payload) {
  PATINA_ASSERT((messages_ == 1) == (role_ == Role::responder));
  std::string message;
  for (const Token token : pattern<Token>(messages_++)) {
    if (token == Token::e) {
      message += text_of(ephemeral_.public_key.bytes);
      mix_hash(text_of(ephemeral_.public_key.bytes));
    } else if (token == Token::s) {
      encrypt_and_hash(text_of(static_.public_key.bytes), message);
    } else {
      PATINA_TRY(mix_shared_secret(token));
    }
  }
  encrypt_and_hash(payload, message);
  return message;
}

Result<std::string> Handshake::read(std::string_view message) {
  PATINA_ASSERT((messages_ == 1) == (role_ == Role::initiator));
  for (const Token token : pattern<Token>(messages_++)) {
    if (token != Token::e && token != Token::s) {
      PATINA_TRY(mix_shared_secret(token));
      continue;
    }
    const std::size_t size = sizeof(KeyBytes) + (token == Token::s ? tag_bytes : 0);
    if (message.size() < size) return fail("a message is cut off");
    const std::string_view field = message.substr(0, size);
    message.remove_prefix(size);
    if (token == Token::e) {
      std::ranges::copy(field, remote_ephemeral_.bytes.begin());
      mix_hash(field);
    } else {
      const auto key = decrypt_and_hash(field);
      PATINA_TRY(key);
      std::ranges::copy(*key, remote_static_.bytes.begin());
    }
  }
  return decrypt_and_hash(message);
}

CipherKeys Handshake::split() const {
  PATINA_ASSERT(messages_ == 3);
  const auto [first, second] = hkdf(chaining_key_, "");
  return role_ == Role::initiator ? CipherKeys{first, second} : CipherKeys{second, first};
}

void Handshake::mix_hash(std::string_view data) {
  const std::string joined = std::string(text_of(hash_)).append(data);
  crypto_hash_sha256(hash_.data(), bytes_of(joined), joined.size());
}

Result<> Handshake::mix_shared_secret(Token token) {
  // A token's first letter is the initiator's key.
  const Token with_own_static = role_ == Role::initiator ? Token::se : Token::es;
  const KeyPair& own = token == with_own_static ? static_ : ephemeral_;
  const PublicKey& remote =
      token == Token::ee || token == with_own_static ? remote_ephemeral_ : remote_static_;
  KeyBytes shared;
  if (crypto_scalarmult(shared.data(), own.secret.data(), remote.bytes.data()) != 0) {
    return fail("a key is not valid");
  }
  std::tie(chaining_key_, key_) = hkdf(chaining_key_, text_of(shared));
  nonce_ = 0;
  return {};
}

void Handshake::encrypt_and_hash(std::string_view plain, std::string& out) {
  const std::size_t start = out.size();
  if (key_) {
    encrypt(*key_, nonce_++, text_of(hash_), plain, out);
  } else {
    out += plain;
  }
  mix_hash(std::string_view(out).substr(start));
}

Result<std::string> Handshake::decrypt_and_hash(std::string_view cipher) {
  std::string plain;
  if (!key_) {
    plain = cipher;
  } else if (!decrypt(*key_, nonce_++, text_of(hash_), cipher, plain)) {
    return fail("a message is damaged");
  }
  mix_hash(cipher);
  return plain;
}

}  // namespace patina::noise

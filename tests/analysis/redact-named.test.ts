import { describe, expect, test } from 'vitest'
import { REDACTED, redact } from '../../src/analysis/redact/index.ts'

/** Cases parted by line breaks or ` ¦ `. `§` marks the secret, `↵` a line break and `´` a backtick. */
const cases = ({ raw: [text] }) =>
  text
    .trim()
    .split(/\s*\n\s*| ¦ /)
    .map(text => text.replaceAll('↵', '\n').replaceAll('´', '`').replaceAll('＄', '$'))

const PASSWORDS = {
  english: cases`
    the staging password is §, keep it out of the code ¦ Password for the admin user is §. ¦ use password § to log in
    my pwd is § ¦ pw: § ¦ I changed the password to § yesterday ¦ The DB password's § ¦ the passphrase is "§"
    the password is ´§´ ¦ **Password:** § ¦ **Password**: ´§´ ¦ | password | § | ¦ password -> § ¦ password (§)
    log in with admin / § ¦ credentials: admin:§ ¦ username and password are bob and § ¦ Password:↵§↵thanks
    use § as the password ¦ § is the root password ¦ the password should be § ¦ Is the password §? ¦ user bob, pass: §
    the client secret is § ¦ my API key is § ¦ set DB_PASSWORD to § ¦ the password has been changed to §
    password (staging): § ¦ the db password on staging is currently §`,
  chinese: cases`
    测试库密码：§ ¦ 数据库的密码是 §，别写进代码 ¦ 密码是§。 ¦ 密码为“§” ¦ 密码§ ¦ 口令 § 不要提交 ¦ 把密码改成§吧
    接口密钥: § ¦ 密碼為「§」 ¦ 账号密码 admin/§ ¦ 用 § 作为密码 ¦ 令牌=§ ¦ password是§ ¦ 密码已经重置为 § ¦ 密码（§）
    秘钥如下：§ ¦ 账号 root，密码 §，端口 3306 ¦ API key 是 § ¦ 数据库密码我改了，现在是 § ¦ 管理员密码＝§
    用 root/§ 登录 ¦ 登录密码改成了 §`,
  languages: cases`
    das Passwort ist § ¦ Das Kennwort für den Testserver lautet §. ¦ Datenbankpasswort: § ¦ le mot de passe est §
    la contraseña de la base es § ¦ a senha do banco é §, obrigado ¦ DB_SENHA=§ ¦ het wachtwoord is § ¦ hasło to §
    пароль от базы: § ¦ Пароль — § ¦ войди с паролем § ¦ パスワードは§です ¦ 비밀번호는 §입니다 ¦ şifre § olarak ayarlandı
    lösenordet är § ¦ mật khẩu là § ¦ كلمة المرور هي § ¦ la password è § ¦ Mot de passe : ´§´`,
  logins: cases`
    log in as bob@example.com with § ¦ connect as root with ´§´ ¦ sign in as "bob" using § ¦ user bob / § ¦ Login: bob / §
    I seeded an admin: **admin@example.com** / **§** ¦ ´admin@example.com´ / ´§´ ¦ | admin@example.com | § |
    **Credentials:** ´bob´ / ´§´ ¦ use bob@example.com with § ¦ The password in the container (´§´) differs.
    the password that we agreed on, ´§´, works ¦ I reset the password of the test user to **§**`,
  commands: cases`
    sqlcmd -S db -U sa -P § -i schema.sql ¦ keytool -importcert -storepass § ¦ jarsigner -keypass § a.jar
    openssl pkcs12 -passin pass:§ -in a ¦ unzip -P § a.zip ¦ 7z x -p§ a.7z ¦ ldapsearch -D cn=a -w § ¦ cqlsh -u a -p §
    htpasswd -bc users bob § ¦ echo § | docker login -u a --password-stdin ¦ echo '§' | sudo -S ls ¦ PGPASSWORD=§ psql
    smbclient //a/b -U bob%§ ¦ rabbitmqctl add_user bob § ¦ redis-cli AUTH § ¦ redis-server --requirepass § ¦ setx DB_PASSWORD §
    ConvertTo-SecureString "§" -AsPlainText ¦ Connect-Db -Password § ¦ mvn -Ddb.password=§ test ¦ http -a bob:§ :80
    aws configure set aws_secret_access_key § ¦ gh secret set DB --body § ¦ mysqladmin -u root password § ¦ SSHPASS=§ ssh a
    any-client -u bob -p § ¦ kubectl create secret generic a --from-literal=password=§ ¦ helm install --set db.password=§
    ALTER USER bob IDENTIFIED WITH caching_sha2_password BY '§'; ¦ CREATE ROLE bob LOGIN PASSWORD '§' ¦ net user bob § /add`,
  connections: cases`
    migrate -database "root:§@tcp(db:3306)/shop" up ¦ "Server=db;Uid=sa;Pwd=§;" ¦ Server=db;Password=§;Database=shop
    DRIVER={x};UID=sa;PWD=§ ¦ host=db user=a password=§ dbname=b ¦ jdbc:mysql://db/a?user=b&password=§&ssl=1
    jdbc:oracle:thin:scott/§@db:1521 ¦ sqlplus scott/§@db ¦ bob:§@db.internal:5432 ¦ cache:6379,password=§`,
  markup: cases`
    <password>§</password> ¦ <db:Password type="plain">§</db:Password> ¦ <password><![CDATA[§]]></password>
    <password>↵  §↵</password> ¦ <property name="db.password" value="§"/> ¦ <add key="ApiKey" value="§" />
    <entry key="password">§</entry> ¦ <key>Password</key>↵<string>§</string> ¦ <user name="a" password="§"/>
    - name: DB_PASSWORD↵  value: § ¦ +  - name: DB_PASSWORD↵+    value: "§" ¦ {"name": "DB_PASSWORD", "value": "§"}
    password: >-↵  § ¦ ENV DB_PASSWORD § ¦ ARG API_TOKEN=§ ¦ requirepass § ¦ DB_PASSWORD_PROD=§ ¦ password: § # old
    PASSWORD: ＄{DB_PASSWORD:-§} ¦ password: ＄{db.password:§} ¦ variable "db_password" {↵  type = string↵  default = "§"
    | User | Password |↵|---|---|↵| bob | § | ¦ user,password↵bob,§ ¦ ENCRYPTION_KEY=§ ¦ signing_key: §`,
  code: cases`
    define('DB_PASSWORD', '§'); ¦ const pw = process.env.DB_PASSWORD || '§' ¦ env["API_KEY"] ?? "§" ¦ 'password' => '§',
    os.getenv("DB_PASSWORD", "§") ¦ os.environ.get('SECRET_KEY') or '§' ¦ env::var("DB_PASSWORD").unwrap_or("§")
    config("DB_PASSWORD", default="§") ¦ ds.setPassword("§"); ¦ builder.password("§") ¦ #define WIFI_PASSWORD "§"
    var password string = "§" ¦ char password[] = "§"; ¦ const PASSWORD: &str = "§"; ¦ secret := []byte("§")
    password = b"§" ¦ const password = ´§´ ¦ const password =↵  '§' ¦ if (password === '§') { ¦ dbPass = "§"
    page.fill('#password', '§') ¦ getByLabel('Password').fill('§') ¦ get(url, auth=("bob", "§")) ¦ smtp.login(user, '§')
    DriverManager.getConnection(url, "root", "§") ¦ req.SetBasicAuth("bob", "§") ¦ password <- "§" ¦ pass: '§'
    Password: aws.String("§"), ¦ password = """§""" ¦ { password: process.env.PG ?? '§' } ¦ bcrypt.hash('§', 10)`,
}

/** These words have other meanings, so the value must look random. */
const KEYS = cases`
  the token is § ¦ here's the key: § ¦ use key § for now ¦ token 是 § ¦ <token>§</token> ¦ signingKey = "§" ¦ key=§
  STRIPE_KEY=§ ¦ tool --key § ¦ AccountName=a;AccountKey=§;Suffix=b ¦ the deploy token for CI is ´§´ ¦ auth: §`

const ORDINARY = cases`
  the password is wrong. ¦ The password is hashed with bcrypt ¦ the password is required ¦ the token is expired
  the password is stored in .env ¦ the key is AES-256 ¦ the secret is base64-encoded ¦ the API key is in config/keys.json
  the password must be 8-64 characters ¦ the private key is 32 bytes ¦ the key is ´ed25519PrivateKey´ ¦ password reset flow
  the access token is valid for 15min ¦ fix the password field in LoginForm2.tsx ¦ the key point is v2.1.0 ¦ tests pass 12345
  the password is ´DB_PASSWORD´ ¦ 密码是错误的 ¦ 密码用 bcrypt 加密 ¦ 密码为空时返回 400 ¦ 密码是 undefined ¦ 密钥在 .env 里
  密码长度至少 8 位 ¦ 密钥使用 AES-256 加密 ¦ 密码：必填 ¦ 修改密码 API 返回 500 ¦ 令牌是 JWT ¦ 密钥是 OPENAI_API_KEY
  fields = ['password', 'email'] ¦ <Password>{value}</Password> ¦ <label for="password">Password</label> ¦ getToken("github")
  <input type="password" value={password} /> ¦ <password>＄{env.PASSWORD}</password> ¦ password: "Enter your password"
  "password": "Password", ¦ process.env.PASSWORD || '' ¦ typeof password === 'string' ¦ setPassword('') ¦ key: 'user-42'
  - name: DB_PASSWORD↵  valueFrom:↵    secretKeyRef: ¦ PASSWORD_FILE=/run/secrets/db ¦ PASSWORD_MIN_LENGTH = 12
  password:↵  type: string ¦ ＄{DB_PASSWORD:?must be set} ¦ secret: base64Secret, ¦ pwd && ls
  login(user, password) ¦ grep -P 'a1b2' ¦ docker run -u 1000 -p 8080:80 app
  image: node:22@sha256:abc ¦ git@example.test:team/repo2.git ¦ import a from 'alias:@/lib' ¦ cache key: 3f9a1c7e2b
  the token bug is fixed, and the commit is 3f9a1c7e2b ¦ privateKey: Uint8Array ¦ a ? 'api_key' : 'oauth' ¦ NOPASSWD:ALL
  ['old_password', 'new_password1'] ¦ env = {'PGPASSWORD': password} ¦ when the same password is chosen, it fails
  refreshToken = req.cookies?.['refresh'] ¦ token = nextToken2 ¦ the key is sha256 ¦ the password is out-of-date
  as well with sha256sum ¦ save it as report with utf8 ¦ Das Passwort ist falsch. ¦ пароль не подходит
  https://github.com/a/b/blob/3f9a1c7e2b/src/hooks/useCart2.ts ¦ https://docs.example.com/webhooks/getting-started
  http://localhost:3000/api/webhooks/github ¦ https://github.com/a/react-hook-form/commit/3f9a1c7e2b ¦ ada@example.com / Ada
  | Field | Password |↵|---|---|↵| Rule | required | ¦ user, password↵bob, value1`

const missed = (places, secret) =>
  places.filter(place => redact(place.replace('§', () => secret)) !== place.replace('§', REDACTED))

describe.each(['Zq7fake41Wx', 'hunter22', 'Tr0ub4dor#3'])('%s goes, and the rest stays,', secret => {
  test.each(Object.entries(PASSWORDS))('in %s', (_, places) => expect(missed(places, secret)).toEqual([]))
})

test('a random value goes after any word for a key or a token', () => {
  for (const secret of ['Zq7fake41Wx', '9f2c41d07be35a68c1d4']) expect(missed(KEYS, secret)).toEqual([])
})

test('the secret part of a webhook’s address goes', () => {
  const places = cases`
    https://open.feishu.cn/open-apis/bot/v2/hook/§ ¦ https://hooks.slack.com/services/§ ¦ https://hooks.zapier.com/§
    https://discordapp.com/api/webhooks/§ ¦ https://chat.example.com/hooks/§ ¦ https://shop.webhook.office.com/§
    https://api.telegram.org/bot1234567:§/sendMessage ¦ https://hc-ping.com/§ ¦ https://maker.ifttt.com/trigger/a/with/key/§
    https://oapi.dingtalk.com/robot/send?access_token=§ ¦ https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=§
    ALERT_WEBHOOK_URL=https://relay.example.com/§ ¦ the webhook is https://relay.example.com/§, thanks`
  for (const secret of ['Zq7fake41Wx0a6e5d4b3c21', '0a6e5d4b-3c21-4f00-9d1e-7b5a2c8e6f13'])
    expect(missed(places, secret)).toEqual([])
})

test('a short value of letters and digits goes after "token"', () => {
  const places = cases`my token is § ¦ use token § now ¦ token=§ ¦ {"token":"§"} ¦ token 是 § ¦ the key is §`
  for (const secret of ['abc123', 'zebra41wx']) expect(missed(places, secret)).toEqual([])
})

test('a plain word or a number goes where it is said to be the password', () => {
  const places = cases`the password is §. ¦ 密码是 §，谢谢 ¦ 密码：§ ¦ <password>§</password> ¦ Uid=sa;Pwd=§; ¦ ENV DB_PASSWORD §`
  for (const secret of ['swordfish', '839201']) expect(missed(places, secret)).toEqual([])
  expect(missed(cases`the password is § ¦ the password is § and the user is bob`, 'correct-horse-staple')).toEqual([])
})

test('Windows line ends change nothing', () => {
  const places = Object.values(PASSWORDS).flatMap(list => list.map(place => `${place}\n`.replaceAll('\n', '\r\n')))
  expect(missed(places, 'Zq7fake41Wx')).toEqual([])
})

test('a long secret goes whole', () => {
  expect(redact(`the token is ${'a1b2-c3d4e5f6'.repeat(100)} now`)).toBe(`the token is ${REDACTED} now`)
})

test('ordinary code and prose stay', () => {
  expect(ORDINARY.map(redact).filter(text => text.includes(REDACTED))).toEqual([])
})

test('a second pass changes nothing', () => {
  const once = Object.values(PASSWORDS).flatMap(list => list.map(place => place.replace('§', REDACTED)))
  expect(once.filter(text => redact(text) !== text)).toEqual([])
})

pragma solidity >=0.4.24 <0.6.0;

contract OfficePool {
    address public manager;
    bytes32 public commitment;
    address[] public players;
    bool public finished;
    mapping(address => uint) public winnings;

    constructor(bytes32 hashOfSecret) public {
        manager = msg.sender;
        commitment = hashOfSecret;
    }

    function enter() public payable {
        require(!finished && msg.value == 10 finney);
        players.push(msg.sender);
    }

    function pickWinner(uint secret) public {
        require(msg.sender == manager && !finished);
        require(keccak256(abi.encodePacked(secret)) == commitment);
        uint roll = uint(keccak256(abi.encodePacked(secret, players.length)));
        finished = true;
        winnings[players[roll % players.length]] = address(this).balance;
    }

    function collect() public {
        uint amount = winnings[msg.sender];
        winnings[msg.sender] = 0;
        msg.sender.transfer(amount);
    }
}

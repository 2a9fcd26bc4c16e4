pragma solidity ^0.8.4;

// There is no list of entrants: one number is drawn, and those who guessed it claim.
contract LuckyNumber {
    address public immutable host = msg.sender;
    bytes32 public immutable seal;
    uint256 public number;
    bool public drawn;
    mapping(address => uint256) public guesses;
    mapping(address => bool) public rewarded;

    constructor(bytes32 sealedSecret) payable {
        seal = sealedSecret;
    }

    function guess(uint256 choice) external payable {
        require(!drawn && msg.value == 1 gwei);
        guesses[msg.sender] = choice;
    }

    function draw(uint256 secret) external {
        require(msg.sender == host && !drawn && keccak256(abi.encode(secret)) == seal);
        number = secret % 100 + 1;
        drawn = true;
    }

    function claim() external {
        require(drawn && guesses[msg.sender] == number && !rewarded[msg.sender]);
        rewarded[msg.sender] = true;
        payable(msg.sender).transfer(50 gwei);
    }
}
